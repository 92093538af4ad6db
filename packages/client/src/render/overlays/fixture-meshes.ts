import type { BoatState } from '@spillway/shared/fixtures/boat';
import { type Fixture, type Fixtures, specOf } from '@spillway/shared/fixtures/fixture';
import type { Helm } from '@spillway/shared/fixtures/helm';
import { hashWords } from '@spillway/shared/mix';
import { add, clamp, type Vec3 } from '@spillway/shared/vector';
import { floorOf } from '@spillway/shared/water/slots';
import { ONE } from '@spillway/shared/water/units';
import type { Space } from '@spillway/shared/world/space';
import type { World } from '@spillway/shared/world/world';
import { attribute, float, normalWorld, vec4 } from 'three/tsl';
import {
  Group,
  type Material,
  Matrix4,
  Mesh,
  MeshBasicNodeMaterial,
  Quaternion,
  Vector3,
} from 'three/webgpu';
import { viewOfKind } from '../../fixtures/kinds';
import { BoatParts, type Handling } from '../boats/boat-parts';
import { createWakeMaterial, Wake } from '../boats/wake';
import { alongFace, bendInto } from '../planet/bending';
import { createNoise } from '../sand/noise';
import type { SceneNodes } from '../scene-nodes';
import { seenByDiver } from '../terrain/underwater';
import { standIns } from '../warm-up/stand-ins';
import { geometryOf, modelOf } from './fixture-geometry';
import { footingOf } from './footing';
import { GateCrest } from './gate-crest';
import { type Animate, MachineParts } from './machine-parts';

/** Boats are reported six times a second. Two stages of easing turn those steps into a steady glide. */
const GLIDE_MS = 110;
/** A keel that is this far over its bed is afloat, and leaves a wake. */
const AFLOAT = 0.05;
const UP = new Vector3(0, 1, 0);

interface Entry {
  fixture: Fixture;
  mesh: Mesh;
  /** The offset from the mesh's position to its pin. */
  pin: Vector3;
  /** A boat's first stage of easing: a point between where it is drawn and where it was last reported. */
  eased: Vector3;
  /** A boat's eased rotation, before its parts add their trim. */
  heading: Quaternion;
  boatParts?: BoatParts;
  crest?: GateCrest;
  animate?: Animate;
}

/** The fixtures on screen. */
export class FixtureMeshes {
  readonly group = new Group();
  /** The boats that have somebody aboard. */
  crewed: ReadonlySet<string | null> = new Set();
  /** This player's order to their boat, which is shown before the server has it. */
  ownHelm: { boat: string; helm: Helm } | null = null;
  private readonly entries = new Map<string, Entry>();
  private readonly material: MeshBasicNodeMaterial;
  private readonly parts: MachineParts;
  private readonly noise = createNoise();
  private readonly wakeMaterial: Material;
  private shown: Fixtures | null = null;
  private landVersion = -1;
  private space: Space;

  constructor(
    private readonly world: World,
    sceneNodes: SceneNodes,
  ) {
    this.space = world.space;
    const lit = attribute<'vec3'>('color', 'vec3')
      .pow2()
      .mul(sceneNodes.lighting.lightOn(normalWorld, float(1)));
    this.material = new MeshBasicNodeMaterial({ fragmentNode: vec4(seenByDiver(sceneNodes, lit).sqrt(), 1) });
    this.wakeMaterial = createWakeMaterial(sceneNodes.lighting, this.noise);
    this.parts = new MachineParts(world, this.material);
  }

  addStandIns(): void {
    const model = new Mesh(geometryOf([[[1, 1, 1], [0, 0, 0], 0]]), this.material).add(
      ...this.parts.createGlow(),
      Object.assign(new Wake(this.wakeMaterial).mesh, { visible: true }),
    );
    receiveShadows(model);
    this.group.add(standIns(model));
  }

  meshOf(id: string): Mesh | undefined {
    return this.entries.get(id)?.mesh;
  }

  /** Yields the point where each visible fixture's pin goes. */
  *tops(): Iterable<[id: string, top: Vector3]> {
    for (const [id, { mesh, pin }] of this.entries)
      if (mesh.visible) yield [id, pin.clone().add(mesh.position)];
  }

  /**
   * Updates the meshes, and hides those above `cut`. `space` is the space on screen: the world's or the map's. Returns
   * whether the picture has changed.
   */
  update(fixtures: Fixtures, elapsedMs: number, cut: number, space = this.world.space): boolean {
    const boats = this.world.states.of('boat');
    if (space !== this.space) this.rebuild(new Map());
    this.space = space;
    let changed = fixtures !== this.shown;
    if (changed) this.rebuild(fixtures);
    if (changed || this.world.water.hasSand || this.landVersion !== this.world.voxels.versions.latest)
      changed = this.standOnBeds() || changed;
    const share = 1 - Math.exp(-elapsedMs / GLIDE_MS);
    for (const [id, entry] of this.entries) {
      const boat = boats.get(id);
      if (boat && entry.boatParts?.update(elapsedMs, this.world.settings.speed, this.handlingOf(id, boat)))
        changed = true;
      if (boat) changed = this.glide(entry, boat, share) || changed;
      if (entry.crest && entry.fixture.kind === 'gate')
        changed = entry.crest.follow(entry.fixture, elapsedMs * this.world.settings.speed) || changed;
      if (entry.animate?.(elapsedMs)) changed = true;
      entry.mesh.visible = (boat?.position ?? footOf(entry.fixture))[1] <= cut;
    }
    return changed;
  }

  dispose(): void {
    this.rebuild(new Map());
    for (const part of [this.material, this.wakeMaterial, this.noise]) part.dispose();
    this.parts.dispose();
  }

  private rebuild(fixtures: Fixtures): void {
    this.shown = fixtures;
    for (const [id, entry] of this.entries) {
      const fixture = fixtures.get(id);
      if (fixture?.kind === 'gate' && entry.crest?.fits(fixture)) entry.fixture = fixture;
      if (
        JSON.stringify(fixture) === JSON.stringify(entry.fixture) ||
        (fixture?.kind === 'boat' && entry.fixture.kind === 'boat')
      )
        continue;
      entry.mesh.removeFromParent().traverse((part) => (part as Mesh).geometry.dispose());
      this.entries.delete(id);
    }
    for (const [id, fixture] of fixtures) {
      if (this.entries.has(id)) continue;
      const entry = this.create(id, fixture);
      // On a planet each layer is wider than the one below, so no one mesh could slide between them.
      if (fixture.kind === 'gate' && !this.world.grid.globe) {
        entry.crest = new GateCrest(fixture, this.material);
        entry.mesh.add(entry.crest.mesh);
      }
      receiveShadows(entry.mesh);
      this.entries.set(id, entry);
      this.group.add(entry.mesh);
    }
  }

  private create(id: string, fixture: Fixture): Entry {
    const { space } = this;
    const { grid, states } = this.world;
    const view = viewOfKind(fixture);
    const mesh = new Mesh(modelOf(fixture, hashWords(new TextEncoder().encode(id))), this.material);
    const foot = states.of('boat').get(id)?.position ?? footOf(fixture);
    const pin = new Vector3();
    mesh.position.fromArray(space.toDrawn(foot));
    if (view.box) {
      const [low, high] = view.box(fixture);
      const bend = alongFace(grid, space, foot);
      if (grid.globe)
        bendInto(mesh.geometry, mesh.geometry, (point) => bend(add(point, foot)), mesh.position);
      const top: Vec3 = [
        (low[0] + high[0] + 1) / 2,
        high[1] + 1 + view.pin.height,
        (low[2] + high[2] + 1) / 2,
      ];
      pin.fromArray(grid.globe ? bend(top) : top).sub(mesh.position);
    } else {
      // Where layers are thin, a model of full size would tower over the mountains.
      mesh.scale.setScalar(Math.sqrt(this.world.space.thickness));
      mesh.quaternion.copy(uprightAt(space, foot));
      placePin(pin, mesh, fixture);
    }
    return {
      fixture,
      mesh,
      pin,
      eased: mesh.position.clone(),
      heading: mesh.quaternion.clone(),
      ...(fixture.kind === 'boat' && { boatParts: new BoatParts(mesh, this.material, this.wakeMaterial) }),
      animate: this.parts.attach(mesh, id, fixture, space),
    };
  }

  /** Stands each small model on any fine bed or sand that would bury it. Returns whether any has moved. */
  private standOnBeds(): boolean {
    this.landVersion = this.world.voxels.versions.latest;
    let moved = false;
    for (const { fixture, mesh } of this.entries.values()) {
      if (fixture.kind === 'boat' || viewOfKind(fixture).box) continue;
      const foot = footingOf(this.world, footOf(fixture), fixture.kind === 'gauge');
      const place = new Vector3(...this.space.toDrawn(foot));
      moved ||= !place.equals(mesh.position);
      mesh.position.copy(place);
    }
    return moved;
  }

  private handlingOf(id: string, { position: [x, y, z], drive }: BoatState): Handling {
    const { grid, basins } = this.world;
    const basin = basins.basinOver(grid.columnAt(Math.floor(x), Math.floor(z)), Math.floor(y));
    return {
      helm: this.ownHelm?.boat === id ? this.ownHelm.helm : (drive?.helm ?? null),
      isCrewed: this.crewed.has(id),
      isAfloat: y - floorOf(basins.shape[basin]) / ONE > AFLOAT,
    };
  }

  private glide(entry: Entry, { position, bow }: BoatState, share: number): boolean {
    const { fixture, mesh, eased, pin, boatParts } = entry;
    const { space, world } = this;
    const goal = new Vector3(...space.toDrawn(position));
    // A boat that leaves a planet's map on one side jumps to the other, and does not glide across.
    if (space !== world.space && eased.distanceTo(goal) > world.grid.faceSize[0])
      mesh.position.copy(eased.copy(goal));
    const heading = uprightAt(space, position);
    // The bow dips as the boat falls, and lifts as it rises.
    const fall = mesh.position.clone().sub(goal).dot(UP.clone().applyQuaternion(heading));
    heading.multiply(new Quaternion().setFromAxisAngle(UP, Math.atan2(bow[0], bow[1])));
    heading.multiply(new Quaternion().setFromAxisAngle(new Vector3(1, 0, 0), clamp(0.5 * fall, -0.3, 0.8)));
    const moving = mesh.position.distanceTo(goal) + entry.heading.angleTo(heading) > 0.01;
    mesh.position.lerp(eased.lerp(goal, share), share);
    mesh.quaternion.copy(entry.heading.slerp(heading, share));
    if (boatParts) mesh.quaternion.multiply(boatParts.trim);
    if (world.grid.globe) placePin(pin, mesh, fixture);
    return moving;
  }
}

/** three builds a material anew for a mesh that differs in this, so all of a model's parts are alike. */
function receiveShadows(model: Mesh): void {
  model.traverse((part) => (part.receiveShadow = true));
}

/** Returns the origin of a fixture's model, in cells. */
function footOf(fixture: Fixture): Vec3 {
  return viewOfKind(fixture).box?.(fixture)[0] ?? add(specOf(fixture).cells(fixture)[0], [0.5, 0, 0.5]);
}

function uprightAt(space: Space, point: Vec3): Quaternion {
  const [alongX, up, alongZ] = space.frameAt(point).map((axis) => new Vector3(...axis));
  return new Quaternion().setFromRotationMatrix(new Matrix4().makeBasis(alongX, up, alongZ));
}

function placePin(pin: Vector3, { scale, quaternion }: Mesh, fixture: Fixture): void {
  pin.set(0, scale.y * viewOfKind(fixture).pin.height, 0).applyQuaternion(quaternion);
}

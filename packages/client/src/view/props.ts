import type { Hull } from '@spillway/shared/fixtures/boats';
import { type Fixture, type Fixtures, layersOf } from '@spillway/shared/fixtures/fixture';
import { hashWords } from '@spillway/shared/mix';
import type { World } from '@spillway/shared/world/world';
import { attribute, float, normalWorld, vec4 } from 'three/tsl';
import { Group, Mesh, MeshBasicNodeMaterial, Quaternion, Vector3 } from 'three/webgpu';
import type { Lighting } from './lighting';
import { modelOf } from './models';

/** Boats are reported six times a second. Easing twice over turns those steps into a steady glide. */
const GLIDE_MS = 110;
const UP = new Vector3(0, 1, 0);

interface Prop {
  fixture: Fixture;
  mesh: Mesh;
  /** For a boat: between where it is drawn and where it was last seen. */
  lead: Vector3;
}

/** The fixtures on screen. */
export class Props {
  readonly group = new Group();
  private readonly props = new Map<string, Prop>();
  private readonly material: MeshBasicNodeMaterial;
  private shown: Fixtures | null = null;

  constructor(
    private readonly world: World,
    lighting: Lighting,
  ) {
    const lit = attribute<'vec3'>('color', 'vec3')
      .pow2()
      .mul(lighting.lightOn(normalWorld, float(1)));
    this.material = new MeshBasicNodeMaterial({ fragmentNode: vec4(lit.sqrt(), 1) });
  }

  meshOf(id: string): Mesh | undefined {
    return this.props.get(id)?.mesh;
  }

  /** Where each one's pin goes. */
  *tops(): Iterable<[id: string, top: Vector3]> {
    for (const [id, { fixture, mesh }] of this.props) {
      if (!mesh.visible) continue;
      if (fixture.kind !== 'gate')
        yield [id, new Vector3(0, { boat: 3, gauge: 7 }[fixture.kind as string] ?? 1, 0).add(mesh.position)];
      else
        yield [
          id,
          new Vector3(...fixture.box[1])
            .addScalar(1)
            .add(mesh.position)
            .multiplyScalar(0.5)
            .setY(mesh.position.y + layersOf(fixture) + 4),
        ];
    }
  }

  /** Hides what stands above `cut`. Returns whether the picture has changed. */
  update(elapsedMs: number, cut: number): boolean {
    const { fixtures, fleet } = this.world;
    let changed = fixtures !== this.shown;
    if (changed) this.rebuild(fixtures);
    const share = 1 - Math.exp(-elapsedMs / GLIDE_MS);
    for (const [id, prop] of this.props) {
      const hull = fleet.get(id);
      if (hull) changed = glide(prop, hull, share) || changed;
      prop.mesh.visible = prop.mesh.position.y <= cut;
    }
    return changed;
  }

  dispose(): void {
    this.rebuild(new Map());
    this.material.dispose();
  }

  private rebuild(fixtures: Fixtures): void {
    this.shown = fixtures;
    for (const [id, prop] of this.props) {
      const fixture = fixtures.get(id);
      if (
        JSON.stringify(fixture) === JSON.stringify(prop.fixture) ||
        (fixture?.kind === 'boat' && prop.fixture.kind === 'boat')
      )
        continue;
      prop.mesh.removeFromParent().geometry.dispose();
      this.props.delete(id);
    }
    for (const [id, fixture] of fixtures) {
      if (this.props.has(id)) continue;
      const mesh = new Mesh(modelOf(fixture, hashWords(new TextEncoder().encode(id))), this.material);
      if (fixture.kind === 'gate') mesh.position.set(...fixture.box[0]);
      else
        mesh.position.fromArray(
          this.world.fleet.get(id)?.position ?? [fixture.at[0] + 0.5, fixture.at[1], fixture.at[2] + 0.5],
        );
      mesh.receiveShadow = true;
      this.props.set(id, { fixture, mesh, lead: mesh.position.clone() });
      this.group.add(mesh);
    }
  }
}

function glide({ mesh, lead }: Prop, { position, bow }: Hull, share: number): boolean {
  const goal = new Vector3(...position);
  const heading = new Quaternion().setFromAxisAngle(UP, Math.atan2(bow[0], bow[1]));
  // Its bow dips as it falls, and lifts as it rises.
  const pitch = Math.max(-0.3, Math.min(0.5 * (mesh.position.y - goal.y), 0.8));
  heading.multiply(new Quaternion().setFromAxisAngle(new Vector3(1, 0, 0), pitch));
  const moving = mesh.position.distanceTo(goal) + mesh.quaternion.angleTo(heading) > 0.01;
  mesh.position.lerp(lead.lerp(goal, share), share);
  mesh.quaternion.slerp(heading, share);
  return moving;
}

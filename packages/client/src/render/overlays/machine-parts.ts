/** The parts of machines that a fixed model cannot show: a wheel's rotor, a lamp's glow, and a pipe between two ends. */
import type { Fixture } from '@spillway/shared/fixtures/fixture';
import { brightnessOf } from '@spillway/shared/fixtures/machines/drive';
import type { Lamp } from '@spillway/shared/fixtures/machines/lamp';
import type { Pump, Valve } from '@spillway/shared/fixtures/machines/pump';
import type { Wheel } from '@spillway/shared/fixtures/machines/wheel';
import { add, type Vec3 } from '@spillway/shared/vector';
import { floorOf } from '@spillway/shared/water/slots';
import { NONE } from '@spillway/shared/world/grid';
import type { Space } from '@spillway/shared/world/space';
import type { World } from '@spillway/shared/world/world';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import { normalView, positionViewDirection, vec4 } from 'three/tsl';
import {
  BoxGeometry,
  type BufferGeometry,
  CylinderGeometry,
  type Material,
  Mesh,
  MeshBasicNodeMaterial,
  Quaternion,
  SphereGeometry,
  Vector3,
} from 'three/webgpu';
import { IRON } from '../../fixtures/kind';
import {
  LAMP_HEIGHT,
  PADDLES,
  PIPE_COLORS,
  SPOUT_HEIGHT,
  TIMBER,
  TOP_SPIN,
  WHEEL_RADIUS,
  wheelIn,
} from '../../fixtures/machines';
import { painted } from './fixture-geometry';

const UP = new Vector3(0, 1, 0);
/** How deep a wheel's paddles dip, in voxels. In deeper water the wheel rises. */
const DIP = 1.3;
/** Readings come once a second, and the parts ease toward them over about this long. */
const EASE_MS = 500;

/** Moves a part on by some time, and returns whether the picture has changed. */
export type Animate = (elapsedMs: number) => boolean;

export class MachineParts {
  private readonly bulb = new MeshBasicNodeMaterial({ fragmentNode: vec4(1, 0.96, 0.72, 1) });
  private readonly halo = new MeshBasicNodeMaterial({
    fragmentNode: vec4(1, 0.86, 0.42, normalView.dot(positionViewDirection).abs().pow(5).mul(0.75)),
    transparent: true,
    depthWrite: false,
  });

  constructor(
    private readonly world: World,
    private readonly solid: Material,
  ) {}

  /** Adds a machine's parts to its model, which must be in place. Any other fixture gets none. */
  attach(model: Mesh, id: string, fixture: Fixture, space: Space): Animate | undefined {
    if (fixture.kind === 'wheel') return this.attachRotor(model, id, fixture);
    if (fixture.kind === 'lamp') return this.attachGlow(model, fixture);
    if (fixture.kind === 'pump' || fixture.kind === 'valve') {
      model.updateMatrix();
      model.add(new Mesh(pipeOf(fixture, space).applyMatrix4(model.matrix.clone().invert()), this.solid));
    }
    return undefined;
  }

  createGlow(): [bulb: Mesh, halo: Mesh] {
    return [
      new Mesh(new BoxGeometry(0.6, 0.66, 0.6), this.bulb),
      new Mesh(new SphereGeometry(2.2, 20, 12), this.halo),
    ];
  }

  dispose(): void {
    this.bulb.dispose();
    this.halo.dispose();
  }

  private attachRotor(model: Mesh, id: string, wheel: Wheel): Animate {
    const { world } = this;
    const rotor = new Mesh(rotorGeometry(), this.solid);
    const upright = model.quaternion.clone();
    let [heading, spin] = [channelHeading(world, wheel.at), 0];
    rotor.position.y = WHEEL_RADIUS;
    model.add(rotor).rotateY(heading);
    return (elapsedMs) => {
      const { current: [x, z] = [0, 0], depth = 0 } = wheelIn(world, id) ?? {};
      const share = 1 - Math.exp(-elapsedMs / EASE_MS);
      // A wheel turns backward rather than swing round, and keeps its heading in a weak current.
      const turn = Math.hypot(x, z) > 0.3 ? Math.sin(2 * (Math.atan2(x, z) - heading) + 0.02) / 2 : 0;
      const along = x * Math.sin(heading) + z * Math.cos(heading);
      const goal =
        world.settings.speed > 0 ? Math.max(-TOP_SPIN, Math.min(TOP_SPIN, along / WHEEL_RADIUS)) : 0;
      const rise = WHEEL_RADIUS + Math.max(0, depth * model.scale.y - DIP) - rotor.position.y;
      spin += (goal - spin) * share;
      if (Math.abs(spin) + Math.abs(turn) + Math.abs(rise) < 0.02) return false;
      heading += turn * share;
      model.quaternion.copy(upright).multiply(new Quaternion().setFromAxisAngle(UP, heading));
      rotor.position.y += rise * share;
      rotor.rotation.x -= (spin * elapsedMs) / 1000;
      return true;
    };
  }

  private attachGlow(model: Mesh, lamp: Lamp): Animate {
    const [bulb, halo] = this.createGlow();
    let shown = 0;
    halo.renderOrder = 10;
    for (const part of [bulb, halo]) {
      part.position.y = LAMP_HEIGHT;
      part.visible = false;
    }
    model.add(bulb, halo);
    return (elapsedMs) => {
      const change = brightnessOf(this.world, lamp) - shown;
      if (Math.abs(change) < 0.01) return false;
      shown += change * (1 - Math.exp(-elapsedMs / EASE_MS));
      bulb.visible = halo.visible = shown > 0.05;
      halo.scale.setScalar(Math.sqrt(shown));
      return true;
    };
  }
}

/** A wheel about the x axis: an axle, two rims with their spokes, and the paddles between them. */
function rotorGeometry(): BufferGeometry {
  const rim = WHEEL_RADIUS - 0.55;
  const piece = (size: Vec3, [x, y]: number[], color: number, paddle: number): BufferGeometry =>
    painted(new BoxGeometry(...size).translate(x, y, 0).rotateX((2 * Math.PI * paddle) / PADDLES), color);
  return mergeGeometries([
    piece([3, 0.4, 0.4], [0, 0], IRON, 0),
    ...Array.from({ length: PADDLES }, (_, i) => [
      piece([1.7, 0.95, 0.12], [0, WHEEL_RADIUS - 0.475], 0xc79a62, i),
      ...[-0.85, 0.85].flatMap((side) => [
        piece([0.18, 0.3, 1.2], [side, rim], TIMBER, i + 0.5),
        ...(i % 2 ? [] : [piece([0.14, rim, 0.2], [side, rim / 2], TIMBER, i)]),
      ]),
    ]).flat(),
  ]);
}

/** The heading of a wheel that has met no current yet: along the axis on which the ground is lower. */
function channelHeading({ grid, basins }: World, [x, y, z]: Vec3): number {
  const floorAt = (dx: number, dz: number): number => {
    const column = grid.columnFrom(grid.columnAt(x, z), dx, dz);
    return column === NONE ? Infinity : floorOf(basins.shape[basins.basinOver(column, y)]);
  };
  return Math.min(floorAt(-3, 0), floorAt(3, 0)) < Math.min(floorAt(0, -3), floorAt(0, 3)) ? Math.PI / 2 : 0;
}

/** A pipe as it is drawn, ending in a flared mouth. A pump's rises to a spout, and a valve's runs straight. */
function pipeOf({ kind, at, to }: Pump | Valve, space: Space): BufferGeometry {
  const point = (cell: Vec3, height: number): Vector3 =>
    new Vector3(...space.toDrawn(add(cell, [0.5, height, 0.5])));
  const path =
    kind === 'valve'
      ? [point(at, 0.45), point(to, 0.45)]
      : [
          point(at, 1),
          point(at, Math.max(0, to[1] - at[1]) + SPOUT_HEIGHT + 0.9),
          point(to, SPOUT_HEIGHT + 0.9),
          point(to, SPOUT_HEIGHT),
        ];
  const radius = 0.26 * Math.sqrt(space.thickness);
  const tube = (from: Vector3, end: Vector3, flare: number, color: number): BufferGeometry => {
    const along = end.clone().sub(from);
    const shape = new CylinderGeometry(flare * radius, radius, along.length(), 10).translate(
      0,
      along.length() / 2,
      0,
    );
    shape.applyQuaternion(new Quaternion().setFromUnitVectors(UP, along.normalize()));
    return painted(shape.translate(from.x, from.y, from.z), color);
  };
  const [before, last] = path.slice(-2);
  const fromLast = (distance: number): Vector3 => last.clone().sub(before).setLength(distance).add(last);
  return mergeGeometries([
    ...path.slice(1).map((end, i) => tube(path[i], end, 1, PIPE_COLORS[kind])),
    ...path
      .slice(1, -1)
      .map(({ x, y, z }) => painted(new SphereGeometry(1.3 * radius, 10, 6).translate(x, y, z), IRON)),
    tube(fromLast(-2 * radius), fromLast(radius / 4), 1.9, IRON),
  ]);
}

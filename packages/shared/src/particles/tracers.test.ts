import { expect, test } from 'vitest';
import { applyCommand } from '../edits/apply';
import { seededRandom } from '../mix';
import { randomCommand } from '../testing/random-commands';
import { randomCaveWorld } from '../testing/random-worlds';
import { add, configure, flood, oceanScene, place, scene, setVelocities, vortex } from '../testing/scenes';
import type { Vec3 } from '../vector';
import { ONE } from '../water/units';
import type { Simulation } from '../world/world';
import { LIFE } from './particle';
import { IS_DEBRIS, IS_FLOAT, moveTracers } from './tracers';

const [DYE, FLOAT] = [0, IS_FLOAT];

function tracerAt(position: Vec3, traits = FLOAT): Int32Array {
  return Int32Array.of(...position.map((value) => value * ONE), 10_000, 0, 0, 0, traits);
}

const placeOf = (tracer: Int32Array) => [...tracer.subarray(0, 3)].map((value) => value / ONE);

function play(world: Simulation, ticks: number, ...tracers: Int32Array[]): void {
  for (let tick = 0; tick < ticks; tick++) {
    world.step(1);
    for (const tracer of tracers) moveTracers(tracer, world.water, 1);
  }
}

test('a float circles in an eddy for a minute, at the right rate and without spiralling out', () => {
  const world = vortex(1);
  const float = tracerAt([21, 2, 16]);
  moveTracers(float, world.water, 1800);
  const [x, y, z] = placeOf(float);
  expect(Math.hypot(x - 16, z - 16)).toBeCloseTo(5, 0);
  expect(Math.hypot(x - 16 - 5 * Math.cos(60), z - 16 - 5 * Math.sin(60))).toBeLessThan(0.7);
  expect(y).toBe(2);
});

test('a float goes over a fall in an arc, and strands when the river stops, where dye soon vanishes', () => {
  const banks = [add([0, 0, 0], [47, 15, 6]), add([0, 0, 10], [47, 15, 15]), add([0, 0, 0], [0, 15, 15])];
  const spring = place('spring', { kind: 'spring', at: [1, 8, 8], rate: 4 });
  const world = scene(
    [48, 16, 16],
    ...banks,
    add([0, 0, 0], [15, 7, 15]),
    spring,
    configure({ edges: 'drain' }),
  );
  world.step(900);
  const [float, dye] = [FLOAT, DYE].map((kind) => tracerAt([12, 8.7, 8.5], kind));
  const path = Array.from({ length: 120 }, () => (play(world, 1, float, dye), placeOf(float)));
  const falling = path.filter(([, y]) => y < 7 && y > 2);
  // From rest at about 8.5, it passes 7 after √(2·1.5/g) and 2 after √(2·6.5/g) seconds.
  expect(falling.length / 30).toBeCloseTo(Math.sqrt(13 / 9.81) - Math.sqrt(3 / 9.81), 1);
  expect(falling.at(-1)![0]).toBeGreaterThan(falling[0][0] + 1);

  applyCommand(world, { tool: 'dry' });
  play(world, 30, float, dye);
  const stranded = placeOf(float);
  play(world, 100, float);
  moveTracers(dye, world.water, 320);
  expect([placeOf(float), stranded[1]]).toEqual([stranded, 0]);
  expect([float[LIFE], dye[LIFE]]).toEqual([10_000 - 250, 0]);
});

test('a sluice holds a float back, and lets dye through', () => {
  const world = scene([48, 16, 16], add([16, 1, 0], [16, 15, 15]), flood([0, 0, 0], [15, 7, 15]));
  const [float, dye] = [FLOAT, DYE].map((kind) => tracerAt([15, 8, 8.5], kind));
  play(world, 120, float, dye);
  expect(Math.floor(placeOf(float)[0])).toBe(15);
  expect(placeOf(dye)[0]).toBeGreaterThan(18);
});

test.each([0, 1, 2])('a float goes round a planet on a current about axis %i, over four seams', (axis) => {
  const world = oceanScene(4);
  const { grid, water } = world;
  const globe = grid.globe!;
  // The water turns with the planet's angle about the axis, at 0.3 voxel a tick on its equator.
  const angleOf = (ray: Vec3) => Math.atan2(ray[(axis + 1) % 3], ray[(axis + 2) % 3]);
  setVelocities(world, (column, side) => {
    const turn = angleOf(globe.rayOf(grid.beside(column, side))) - angleOf(globe.rayOf(column));
    return Math.max(-0.3, Math.min(0.3, 6 * Math.sin(turn)));
  });
  const start = globe.columnUnder(axis === 0 ? [0.05, 1, 0] : axis === 1 ? [0, 0.05, 1] : [1, 0, 0.05]);
  const float = tracerAt([grid.xOf(start) + 0.5, 4, grid.zOf(start) + 0.5]);
  const faces = new Set<number>();
  let ray = globe.rayOf(start);
  for (let tick = 0; tick < 480; tick++) {
    moveTracers(float, water, 1);
    const [x, , z] = placeOf(float);
    const next = globe.rayAt(x, z);
    expect(Math.hypot(...next.map((part, i) => part - ray[i]))).toBeLessThan(0.03);
    expect(Math.abs(next[axis])).toBeLessThan(0.15);
    faces.add(grid.faceAt(x, z));
    ray = next;
  }
  expect(faces.size).toBe(4);
});

test('no tracer stays in a voxel or leaves the world, whatever is done to it', () => {
  const [world, random] = [randomCaveWorld(5, [24, 24, 24]), seededRandom(5)];
  const tracers = Array.from({ length: 200 }, (_, i) =>
    tracerAt([24 * random(), 24 * random(), 24 * random()], i & 1 ? FLOAT : DYE),
  );
  const faults: string[] = [];
  for (let tick = 0; tick < 300; tick++) {
    if (tick % 20 === 0) applyCommand(world, randomCommand(random, world));
    play(world, 1, ...tracers);
    for (const [x, y, z] of tracers.filter((tracer) => tracer[LIFE] > 0).map(placeOf)) {
      const isFree = world.basins.basinAt(world.grid.columnAt(x | 0, z | 0), y) !== undefined;
      if (!world.grid.contains(x, 0, z) || !isFree) faults.push(`tick ${tick}: ${[x, y, z].join()}`);
    }
  }
  expect(faults).toEqual([]);
});

test.each([32, 30])(
  'debris leaves a world %i wide by a side that drains, but strands inland, and floats strand',
  (width) => {
    const world = scene(
      [width, 16, 16],
      add([9, 0, 2], [11, 12, 4]),
      flood([0, 0, 0], [width - 1, 3, 15]),
      configure({ sides: { east: 'drain' } }),
    );
    const debris = FLOAT | IS_DEBRIS;
    const tracers = [tracerAt([26, 4, 8], debris), tracerAt([26, 4, 8]), tracerAt([10.5, 13, 3.5], debris)];
    play(world, 450, ...tracers);
    expect(tracers.map((tracer) => tracer[LIFE])).toEqual([0, 9550, 9550]);
  },
);

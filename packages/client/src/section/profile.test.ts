import { applyCommand } from '@spillway/shared/edits/apply';
import { randomCaveWorld } from '@spillway/shared/testing/random-worlds';
import { sandScene } from '@spillway/shared/testing/sand-scenes';
import {
  add,
  configure,
  flood,
  oceanScene,
  place,
  remove,
  scene,
  stepToRest,
} from '@spillway/shared/testing/scenes';
import { velocityOf } from '@spillway/shared/water/current';
import { Grid } from '@spillway/shared/world/grid';
import { expect, test } from 'vitest';
import { edgeOf } from './cutting';
import { heightRange } from './height-range';
import { dischargeAcross, firmFloorOf, readProfile } from './profile';
import { MAX_STATIONS, stationsOf } from './stations';
import { profileOf } from './testing';

test('the few words that are read give the speeds that the whole state gives, under roofs too', async () => {
  const world = randomCaveWorld(3);
  applyCommand(world, flood([0, 0, 0], [20, 30, 39]));
  world.step(40);
  const { samples } = await profileOf(world, { from: [0, 8, 3], to: [47, 8, 36] });
  const moving = samples.filter(({ stream }) => stream && stream.speed > 0);
  expect(moving.filter(({ followed, layers }) => followed !== layers[0]).length).toBeGreaterThan(3);
  for (const { column, layers, followed, stream } of moving) {
    const basin = world.basins.chain(column)[layers.indexOf(followed)];
    expect(stream?.speed).toBe(Math.hypot(...velocityOf(world.water, column, basin)));
  }
});

/** A steady river along x that starts at z = 5, runs under a bridge, and carries 1.2 for each column of its width. */
function river(width: number, fluidity: number) {
  const world = scene(
    [32, 16, 16],
    add([0, 0, 0], [31, 5, 15]),
    remove([0, 0, 5], [31, 5, 4 + width]),
    add([14, 5, 5], [16, 5, 9]),
    configure({ fluidity }),
    place('Spring', { kind: 'spring', at: [0, 0, 5 + (width >> 1)], rate: 1.2 * width }),
    place('Sink', { kind: 'sink', at: [31, 0, 5 + (width >> 1)], rate: 60 }),
  );
  world.step(1800);
  return world;
}

test.each([714, 357])(
  'a river under a bridge has its spring’s discharge, at Fluidity %i',
  async (fluidity) => {
    const { samples } = await profileOf(river(1, fluidity), { from: [20, 6, 5], to: [8, 6, 5] });
    const g = (9.81 * fluidity) / 714;
    for (const { stream } of samples) {
      const { depth = NaN, along, energy, froude } = stream ?? {};
      expect(along).toBeCloseTo(-1.2, 1);
      expect(energy).toBeCloseTo(depth + (1.2 / depth) ** 2 / (2 * g), 1);
      expect(froude).toBeCloseTo(1.2 / depth / Math.sqrt(g * depth), 1);
    }
  },
);

test('a line from bank to bank gives the river’s discharge, square or aslant', async () => {
  const world = river(5, 714);
  for (const x of [10, 20]) {
    const across = dischargeAcross(await profileOf(world, { from: [10, 6, 0], to: [x, 6, 15] }));
    expect(Math.abs(Math.abs(across) / 6 - 1)).toBeLessThan(0.1);
  }
});

test('the curves follow the water that is nearest to the line, and a full pipe shows its pressure', async () => {
  const world = scene(
    [32, 16, 16],
    // With no inertia the pipe comes to rest without ringing.
    configure({ inertia: 0 }),
    add([0, 0, 0], [31, 11, 15]),
    remove([8, 1, 7], [14, 2, 7]),
    remove([8, 1, 7], [8, 11, 7]),
    remove([10, 10, 5], [20, 11, 9]),
    place('Gate', {
      kind: 'gate',
      box: [
        [15, 10, 5],
        [15, 11, 9],
      ],
    }),
    flood([0, 0, 0], [31, 10, 15]),
  );
  expect(stepToRest(world, 20_000)).toBe(true);
  const at = async (y: number) => (await profileOf(world, { from: [12, y, 7], to: [18, y, 7] })).samples;
  const [[pond], [pipe], shaft] = [
    await at(11),
    await at(1),
    await profileOf(world, { from: [8, 1, 7], to: [10, 1, 7] }),
  ];
  expect(pond.stream).toMatchObject({ surface: 11, froude: 0 });
  expect(pipe.stream).toMatchObject({ depth: 2, froude: null });
  expect(pipe.stream?.surface).toBeGreaterThan(4);
  expect(pipe.stream?.surface).toBeCloseTo(shaft.samples[0].stream?.surface ?? NaN, 1);
  expect((await at(11)).map(({ gates }) => gates.flat().join())).toEqual(['', '', '', '10,12', '', '', '']);
});

test('on a planet, a wave runs away from its source along every line, across the seams', async () => {
  const world = oceanScene(4, { tool: 'flood', shape: { sphere: [16, 4, 16], radius: 10 } });
  world.step(60);
  const { grid } = world;
  const ends = [
    [20, 0],
    [-20, 0],
    [0, 20],
    [0, -20],
  ].map(([dx, dz]) => grid.columnFrom(grid.columnAt(16, 16), dx, dz));
  for (const end of ends) {
    const { samples } = await profileOf(world, { from: [16, 0, 16], to: [grid.xOf(end), 0, grid.zOf(end)] });
    const beyond = samples.filter(({ column }) => grid.faceAt(grid.xOf(column), grid.zOf(column)) !== 0);
    expect(beyond.length).toBeGreaterThan(3);
    for (const { stream } of beyond)
      expect(stream?.along).toBeGreaterThan(4 * Math.abs(stream?.across ?? NaN));
  }
});

test('a long line skips columns, and still ends at its ends', () => {
  const grid = new Grid([1024, 16, 16]);
  const stations = stationsOf(grid, { from: [0, 0, 3], to: [1023, 9, 3] });
  expect(stations).toHaveLength(MAX_STATIONS);
  expect(stations.at(-1)).toMatchObject({ column: grid.columnAt(1023, 3), distance: 1023 });
});

test('a read is dropped if an edit roofs the line before the answer comes', async () => {
  const world = scene([16, 16, 16]);
  const readSlots = (slots: Int32Array) => {
    applyCommand(world, add([5, 5, 5]));
    return Promise.resolve(slots.map(() => 0));
  };
  const stations = stationsOf(world.grid, { from: [0, 0, 5], to: [9, 0, 5] });
  expect(await readProfile(world, { readSlots }, stations)).toBeNull();
});

test('a wall keeps its edge beside a lake, and the axis stands still while the lake ripples', async () => {
  const world = scene([16, 16, 16], add([8, 0, 0], [15, 5, 15]), flood([0, 0, 0], [7, 3, 15]));
  const { samples } = await profileOf(world, { from: [0, 0, 5], to: [15, 6, 5] });
  expect(edgeOf(samples[7].followed, samples[8])).toEqual({ floor: 0, level: 4 });
  const range = heightRange(samples, null);
  expect(range[0] < 0 && range[1] > 6).toBe(true);
  expect(heightRange(samples.slice(0, 8), range)).toBe(range);
});

test('a section has the sand between the firm ground and the water, and the speeds over it', async () => {
  const world = sandScene([32, 16, 16], {
    ground: () => 2,
    sand: (x) => 3 - x / 16,
    water: (x) => (x < 8 ? 7 : 0),
  });
  world.step(40);
  const { samples } = await profileOf(world, { from: [2, 5, 8], to: [14, 5, 8] });
  for (const { column, followed, stream } of samples) {
    expect(followed.floor).toBeCloseTo(2 + world.water.sand[column] / 65536, 3);
    expect(firmFloorOf(followed)).toBeCloseTo(2, 3);
    expect(stream?.speed).toBe(Math.hypot(...velocityOf(world.water, column, column)));
  }
  expect(heightRange(samples, null)[0]).toBeLessThan(2);
});

test('a steep fine bed is drawn as a slope, and a wall of voxels on it is not', () => {
  const layerAt = (floor) => ({ floor, ceiling: 64, level: null });
  const edgeToward = (floor) => edgeOf(layerAt(2.25), { layers: [layerAt(floor)] } as never).floor;
  expect([edgeToward(5.25), edgeToward(5)]).toEqual([3.75, 2.25]);
});

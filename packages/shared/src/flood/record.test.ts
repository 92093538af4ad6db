import { expect, test } from 'vitest';
import { applyCommand } from '../edits/apply';
import { runToEnd } from '../task';
import { generateWorld } from '../terrain/generators/terrains';
import { add, configure, flood, oceanScene, pour, scene } from '../testing/scenes';
import { velocityOf } from '../water/current';
import { ONE, TICKS_PER_SECOND } from '../water/units';
import { hashOf, type Simulation } from '../world/world';
import { FloodRecord, SAMPLE_TICKS } from './record';

test("a dam break in a real place has Ritter's arrival and speed, in real units", () => {
  // A reservoir of 4 layers of 0.5 m stands behind x = 100, in columns of 10 m.
  const [width, rows, depth] = [220, 16, 2];
  const world = generateWorld({
    terrain: 'empty',
    size: [width, 16, rows],
    scale: { metresPerColumn: 10, metresPerLayer: 0.5 },
    ground: new Array(width * rows).fill(1),
    water: Array.from({ length: width * rows }, (_, i) => (i % width < 100 ? 5 : 0)),
  });
  applyCommand(world, configure({ roughness: 0 }));
  const record = runToEnd(FloodRecord.beginTask(world));
  runToEnd(record.stepTask(25 * SAMPLE_TICKS));
  const [depths, speeds, arrivals] = (['depth', 'speed', 'arrival'] as const).map((layer) =>
    record.read(layer).subarray(8 * width, 9 * width),
  );
  expect(record.seconds).toBeCloseTo((10 * 10) / Math.sqrt(0.5));
  const celerity = Math.sqrt(9.81 * depth);
  const frontSpeed = 2 * celerity - 3 * Math.sqrt(9.81 * 0.05);
  expect(Math.abs(arrivals[160] / (605 / frontSpeed) - 1)).toBeLessThan(0.2);
  // Ritter's depth rises with time, and behind the dam so does his speed.
  const ratio = (x: number): number => (10 * (x + 0.5 - 100)) / record.seconds;
  expect(depths[120]).toBeCloseTo((2 * celerity - ratio(120)) ** 2 / 9 / 9.81, 1);
  expect(speeds[80] / ((2 / 3) * (celerity + ratio(80)))).toBeCloseTo(1, 1);
  expect([depths[80], arrivals[80]]).toEqual([depth, NaN]);
  expect([depths[219], speeds[219], arrivals[219]]).toEqual([0, 0, NaN]);
});

const underABridge = (): Simulation =>
  scene(
    [70, 16, 40],
    add([28, 2, 0], [34, 3, 30]),
    add([40, 0, 10], [44, 0, 35]),
    flood([0, 0, 0], [20, 5, 25]),
  );
const overSeams = (): Simulation => oceanScene(2, pour([0, 2, 0], [31, 5, 31]));

test.each([underABridge, overSeams])(
  '%o records the greatest of what the water reads at each sample',
  (create) => {
    const [world, twin] = [create(), create()];
    const record = runToEnd(FloodRecord.beginTask(world));
    const depths = Float32Array.from(
      twin.water.state.subarray(0, twin.grid.columnCount),
      (water) => water / ONE,
    );
    const speeds = new Float32Array(depths.length);
    for (let sample = 0; sample < 8; sample++) {
      twin.step(SAMPLE_TICKS);
      depths.forEach((greatest, column) => {
        const depth = twin.water.state[column] / ONE;
        depths[column] = Math.max(greatest, depth);
        if (depth * (twin.spec.scale?.metresPerLayer ?? 1) >= 0.01)
          speeds[column] = Math.max(speeds[column], Math.hypot(...velocityOf(twin.water, column, column)));
      });
    }
    runToEnd(record.stepTask(8 * SAMPLE_TICKS));
    expect(hashOf(world)).toBe(hashOf(twin));
    for (const [recorded, read] of [
      [record.columns.depth, depths],
      [record.columns.speed, speeds],
    ]) {
      const greatest = (values: Float32Array): number => values.reduce((a, b) => Math.max(a, b));
      const [ours, theirs] = [greatest(recorded), greatest(read)];
      expect(greatest(recorded.map((value, i) => Math.abs(value / ours - read[i] / theirs)))).toBeLessThan(
        1e-5,
      );
    }
  },
);

test('a film of rain runs downhill, and has no speed and no arrival', () => {
  const ground = Array.from({ length: 32 * 32 }, (_, i) => 1 + (i % 32) / 4);
  const world = generateWorld({ terrain: 'empty', size: [32, 16, 32], ground });
  applyCommand(world, configure({ rain: 4 }));
  const record = runToEnd(FloodRecord.beginTask(world));
  runToEnd(record.stepTask(2 * TICKS_PER_SECOND));
  const column = world.grid.columnAt(16, 16);
  expect(velocityOf(world.water, column, column)[0]).toBeLessThan(0);
  const { depth, speed, arrival } = record.columns;
  expect([depth[column] > 0.001, speed[column], arrival[column]]).toEqual([true, 0, NaN]);
});

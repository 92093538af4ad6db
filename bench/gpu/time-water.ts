/** Times Spillway's kernels on one field. */
import { KEEP_STATE, Patch } from '@spillway/shared/water/backend';
import { restLevels } from '@spillway/shared/water/gravity/gravity';
import { ONE } from '@spillway/shared/water/units';
import { GpuWater } from '../../packages/client/src/engine/gpu/gpu-water';
import { demand } from '../../tests/kernels/check';
import { createField, type FieldSpec, type Flow, flowOf, volumeOf } from './field';
import type { PassTimes, ProfiledGpu } from './profiled-gpu';
import { msPerTick } from './tick-time';

export interface Timing {
  /** Wall-clock time for one tick. */
  ms: number;
  /** The device's time in each pass, for all the ticks of a run. */
  passes: PassTimes;
  /** The share of tiles that changed in the last tick. */
  dirty: number;
  /** The water at the end of a run. */
  flow: Flow;
}

function laySand(water: GpuWater, depth: number): void {
  const { columnCount } = water.slots.grid;
  // A patch of all the columns would not fit a buffer.
  for (let first = 0; first < columnCount; first += 1 << 20) {
    const patch = new Patch();
    for (let column = first; column < Math.min(columnCount, first + (1 << 20)); column++)
      patch.set(column, KEEP_STATE, depth * ONE);
    water.write(patch);
  }
}

export async function timeWater(gpu: ProfiledGpu, spec: FieldSpec, ticks: number): Promise<Timing> {
  const { basins, state } = createField(spec);
  const water = new GpuWater(gpu, basins);
  if (spec.slope) water.setRestLevels(restLevels(basins.grid, spec.slope));
  if (spec.sand) laySand(water, spec.sand);
  gpu.write(water.resources.state, state);
  const copy = (from: GPUBuffer, to: GPUBuffer): void =>
    gpu.submit((encoder) => encoder.copyBufferToBuffer(from, 0, to, 0, from.size));
  const starts = (['state', 'shape', 'sand'] as const).map((name) => {
    const start = gpu.buffer(water.resources[name].size / 4);
    copy(water.resources[name], start);
    return { name, start };
  });
  const reset = (): void => {
    for (const { name, start } of starts) copy(start, water.resources[name]);
    // A sleeping tile must be the same in both buffers.
    copy(water.resources.state, water.resources.after);
  };
  const run = (): void => water.step(ticks, 0);

  const ms = await msPerTick(gpu, ticks, run, reset);
  const reading = gpu.read(water.resources.state);
  reset();
  const passes = await gpu.profile(run);
  const end = new Int32Array(await reading);
  demand(volumeOf(basins, end) === volumeOf(basins, state), 'The volume of the water changed.');
  const flags = end.subarray(basins.firstTile, basins.firstPair);
  water.dispose();
  for (const { start } of starts) start.destroy();
  return {
    ms,
    passes,
    dirty: flags.reduce((sum, flag) => sum + flag) / flags.length,
    flow: flowOf(spec, basins, end),
  };
}

import type { Gpu } from '../../packages/client/src/engine/gpu/gpu';
import { medianMs } from '../timing';

/** The water's benchmark has over twenty trials, one soon after another, so each gets a short warm-up. */
const WARM_UP_MS = 400;

/** Returns the median wall-clock time of one tick, out of runs of `ticks` that each start after `reset`. */
export async function msPerTick(
  gpu: Gpu,
  ticks: number,
  run: (ticks: number) => void,
  reset?: () => void,
): Promise<number> {
  const trial = { reset: () => (reset?.(), gpu.idle()), run: () => (run(ticks), gpu.idle()) };
  return (await medianMs(trial, WARM_UP_MS)) / ticks;
}

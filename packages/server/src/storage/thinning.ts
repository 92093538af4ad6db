/** The newest are what an owner reaches for after a mishap. */
const KEEP_NEWEST = 4;

/**
 * Of times sorted newest first, the index of the one that would be missed least: it leaves the smallest gap for
 * its age. So gaps grow with age, and the oldest goes only when no other can.
 */
export function indexToDrop(timesMs: number[]): number {
  let [best, smallest] = [timesMs.length - 1, Infinity];
  for (let index = KEEP_NEWEST; index < timesMs.length - 1; index++) {
    const gap = (timesMs[index - 1] - timesMs[index + 1]) / (timesMs[0] - timesMs[index] + 1);
    if (gap < smallest) [best, smallest] = [index, gap];
  }
  return best;
}

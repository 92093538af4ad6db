/** How many of the newest checkpoints are never dropped. An owner needs these most after an accident. */
const KEEP_NEWEST = 4;

/**
 * Takes times sorted newest first, and returns the index of the one whose removal leaves the smallest gap for its
 * age. So gaps grow with age, and the oldest goes only when no other can.
 */
export function indexToDrop(timesMs: number[]): number {
  let [best, smallest] = [timesMs.length - 1, Infinity];
  for (let index = KEEP_NEWEST; index < timesMs.length - 1; index++) {
    const gap = (timesMs[index - 1] - timesMs[index + 1]) / (timesMs[0] - timesMs[index] + 1);
    if (gap < smallest) [best, smallest] = [index, gap];
  }
  return best;
}

/** The newest are what an owner reaches for after a mishap. */
const SPARED = 4;

/**
 * Of times sorted newest first, the index of the one that would be missed least: it leaves the smallest gap for
 * its age. So gaps grow with age, and the oldest goes only when no other can.
 */
export function leastMissed(timesMs: number[]): number {
  let [least, smallest] = [timesMs.length - 1, Infinity];
  for (let index = SPARED; index < timesMs.length - 1; index++) {
    const gap = (timesMs[index - 1] - timesMs[index + 1]) / (timesMs[0] - timesMs[index] + 1);
    if (gap < smallest) [least, smallest] = [index, gap];
  }
  return least;
}

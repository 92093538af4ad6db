/** The list of pipes that the back ends run in each tick, after the weather and before the feeds. */
import { rateOf } from './rates';

/**
 * A pipe is the basin that it draws from and its column; the basin that it fills and its column; its machine's whole
 * rate, fraction and drive; how many of its machine's pipes are left, counting itself; its machine's number; and, in
 * the first pipe of a group, the group's length.
 */
export const PIPE_WORDS = 10;

/**
 * A drive is one of these two, or else the work that a pump may do in a tick: a volume in 1/65536 voxel, times a lift
 * in 1/256 voxel.
 */
export const UNLIMITED = -1;
export const VALVE = -2;
export const MAX_WORK = 0x7fff_ffff;

/** What the friction of a pump's pipe adds to its lift, in 1/256 voxel. */
export const PIPE_LOSS = 16;
/** In a tick, each pipe of a valve passes its drop in head divided by this. That is stable even between two full caves. */
export const VALVE_SHARE = 32;

export type PipeEnd = [column: number, basin: number];

/** A pump or a valve. Its rate is in 1/65536 voxel a tick. */
export interface Machine {
  pipes: [from: PipeEnd, to: PipeEnd][];
  rate: number;
  drive: number;
}

/**
 * Lays out the pipes of some machines. Those that share a basin form a group, in which they keep their order. A GPU
 * gives each group one thread, so two pumps never take the same water.
 */
export function pipeWordsOf(machines: readonly Machine[]): Int32Array<ArrayBuffer> {
  let groups: { basins: Set<number>; numbers: number[] }[] = [];
  machines.forEach(({ pipes }, number) => {
    const basins = pipes.flat().map(([, basin]) => basin);
    const joined = groups.filter((group) => basins.some((basin) => group.basins.has(basin)));
    groups = groups.filter((group) => !joined.includes(group));
    groups.push({
      basins: new Set([...joined.flatMap((group) => [...group.basins]), ...basins]),
      numbers: [...joined.flatMap((group) => group.numbers), number],
    });
  });
  return Int32Array.from(
    groups.flatMap(({ numbers }) => {
      const records = numbers.flatMap((number) => {
        const { pipes, rate, drive } = machines[number];
        return pipes.map(([[fromColumn, from], [toColumn, to]], i) => [
          ...[from, fromColumn, to, toColumn],
          ...[...rateOf(rate), drive, pipes.length - i, number],
        ]);
      });
      return records.flatMap((record, i) => [...record, i === 0 ? records.length : 0]);
    }),
  );
}

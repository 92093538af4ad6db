/** The small worlds that a release is pinned with. */
import type { Cell } from '../../../packages/server/src/api/types';

export interface PinnedWorld {
  name: string;
  /** The command line that makes the world. It may name one of `IMPORTED_FILES`. */
  command: string;
  /** The lowest corner of the 24 × 10 × 24 cells that the players build in. */
  site: Cell;
  /** Whether the world is played in again before the server is killed, which leaves it a log. */
  hasLog: boolean;
}

export const WORLDS: PinnedWorld[] = [
  {
    name: 'flat',
    // Wide enough that an edit of the whole floor is stored in slices.
    command: 'new empty --size 136,16,128',
    site: [20, 1, 20],
    hasLog: true,
  },
  {
    name: 'cave',
    command: 'new caves --size 48,40,48 --seed 2',
    site: [20, 6, 4],
    hasLog: false,
  },
  {
    name: 'heightmap',
    command: 'import valley.asc --size 40 --height 8',
    site: [10, 5, 10],
    hasLog: false,
  },
  {
    name: 'model',
    command: 'import stair.vox',
    site: [4, 0, 4],
    hasLog: true,
  },
  {
    name: 'planet',
    command: 'new planet --side 32 --layers 32 --seed 3',
    site: [4, 13, 4],
    hasLog: true,
  },
];

export const IMPORTED_FILES: Record<string, Uint8Array> = { 'valley.asc': heightmap(), 'stair.vox': model() };

/** An ASCII grid of a sloping valley, with a true scale of 30 metres to the cell. */
function heightmap(): Uint8Array {
  const range = [...Array(20).keys()];
  const rows = range.map((z) => range.map((x) => 100 + 9 * Math.abs(x - 10) + 4 * z).join(' '));
  return Buffer.from(
    ['ncols 20', 'nrows 20', 'xllcorner 0', 'yllcorner 0', 'cellsize 30', ...rows].join('\n'),
  );
}

/** A .vox file of a stair. It brings a full palette, so new colours take spare entries. */
function model(): Uint8Array {
  const words = (...values: number[]): Buffer => Buffer.from(Uint32Array.from(values).buffer);
  const chunk = (id: string, content: Buffer, children = Buffer.alloc(0)) =>
    Buffer.concat([Buffer.from(id), words(content.length, children.length), content, children]);
  const voxels = [...Array(6).keys()].flatMap((step) => [step, 0, step, 1 + 7 * step]);
  const parts = [
    chunk('SIZE', words(6, 1, 6)),
    chunk('XYZI', Buffer.concat([words(6), Buffer.from(voxels)])),
  ];
  return Buffer.concat([Buffer.from('VOX '), words(150), chunk('MAIN', words(), Buffer.concat(parts))]);
}

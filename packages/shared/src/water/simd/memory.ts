import { DIRECTIONS, type Grid, NONE, TILE, TILE_COLUMNS, tileOf } from '../../world/grid';
import type { Slots } from '../slots';
import { INDEX_WORDS, RESULT_WORDS } from './constants';
import { createKernels, createWasmMemory, type Kernels, scratchOf, type WasmMemory } from './kernels';

/** The arrays with a word for each slot, in the order that `setLayout` in `wasm/state.ts` expects. */
const SLOT_ARRAYS = ['state', 'crossed', 'shape', 'next', 'status', 'sand', 'gains', 'firm'] as const;
/** The arrays with a word for each column, likewise. */
const COLUMN_ARRAYS = ['rest', 'coriolis', 'speeds'] as const;
const PARAMETER_WORDS = 128;
/** The unused words before each of those for slots. The kernels read slot −1 as 0. */
const GAP_WORDS = 16;
/** The words of a basin in a list of `wasm/lib/lists.ts`. A link has two. */
const LISTED_WORDS = 7;

type ArrayName = (typeof SLOT_ARRAYS | typeof COLUMN_ARRAYS)[number] | 'parameters' | 'results' | 'listIndex';
export type Arrays = Record<ArrayName, Int32Array<ArrayBuffer>>;

/** All that a thread needs to run passes on a world's water. If the memory is shared, it can be sent in a message. */
export interface WaterMemory {
  memory: WasmMemory;
  tileCount: number;
  /** The arguments of `setLayout` for each thread. The world's own thread is the first. */
  layouts: number[][];
}

/** Lists four words for each edge of each tile: the first column beyond, its link, the stride, and 1 at a seam. */
function describeEdges(grid: Grid, firstLink: number): number[] {
  return Array.from({ length: grid.tileCount * DIRECTIONS }, (_, edge) => {
    const direction = edge % DIRECTIONS;
    const own =
      Math.floor(edge / DIRECTIONS) * TILE_COLUMNS + [TILE - 1, TILE_COLUMNS - TILE, 0, 0][direction];
    const first = grid.beside(own, direction);
    if (first === NONE) return [NONE, NONE, 0, 0];
    const second = grid.beside(own + (direction & 1 ? 1 : TILE), direction);
    return [
      first,
      firstLink + grid.side(own, direction),
      second - first,
      Number(grid.isSeam(tileOf(own), direction)),
    ];
  }).flat();
}

/** Creates a memory for some threads, and lays the arrays out in it. With one thread it is not shared. */
export function layOut(slots: Slots, threadCount: number): { memory: WaterMemory; arrays: Arrays } {
  const { grid, firstLink, firstPair, capacity } = slots;
  const { tilesX, tileCount, columnCount } = grid;
  // Memory costs nothing until it is written, and moving is slow, so there is room to grow.
  const room = 16 * Math.ceil(capacity / 8);
  const edges = describeEdges(grid, firstLink);
  let end = scratchOf(threadCount);
  const allocate = (words: number): number => {
    const start = Math.ceil(end / 64) * 64;
    end = start + words * 4;
    return start;
  };
  // A column has up to a basin for each two layers of voxels, and each of its own two sides a link for each layer.
  const draftWords = (Math.ceil(LISTED_WORDS / 2) + 2 * 2) * TILE_COLUMNS * (grid.size[1] + 4);
  const drafts = Array.from({ length: threadCount }, () => allocate(draftWords));
  const indexWords = INDEX_WORDS * (1 + tileCount);
  const basinCount = columnCount + Math.ceil((room - firstPair) / 2);
  const stride = room + GAP_WORDS;
  const addresses = [
    edges.length,
    PARAMETER_WORDS,
    RESULT_WORDS * tileCount,
    indexWords,
    LISTED_WORDS * basinCount,
    COLUMN_ARRAYS.length * columnCount + GAP_WORDS,
    // The outlets follow the arrays, as `outletsOf` in `wasm/state.ts` places them.
    SLOT_ARRAYS.length * stride + 2 * (room + columnCount),
  ].map(allocate);
  const [edgesAt, parametersAt, resultsAt, listIndexAt, , columnsAt, slotsAt] = addresses;

  const memory = createWasmMemory(end, threadCount > 1);
  const view = (at: number, words: number) => new Int32Array(memory.buffer, at, words);
  view(edgesAt, edges.length).set(edges);
  const views = (names: readonly ArrayName[], at: number, words: number, step = words) =>
    names.map((name, i) => [name, view(at + i * step * 4, words)] as const);
  const arrays = Object.fromEntries([
    ...views(['parameters'], parametersAt, PARAMETER_WORDS),
    ...views(['results'], resultsAt, RESULT_WORDS * tileCount),
    ...views(['listIndex'], listIndexAt, indexWords),
    ...views(COLUMN_ARRAYS, columnsAt, columnCount),
    ...views(SLOT_ARRAYS, slotsAt, room, stride),
  ]) as Arrays;
  const layouts = drafts.map((draftAt) => [tilesX, tileCount, stride, draftAt, ...addresses]);
  return { memory: { memory, tileCount, layouts }, arrays };
}

/** Creates the kernels with which one thread works on a memory. */
export function kernelsFor({ memory, layouts }: WaterMemory, thread: number): Kernels {
  const kernels = createKernels(memory, layouts.length > 1, thread);
  kernels.setLayout(...layouts[thread]);
  return kernels;
}

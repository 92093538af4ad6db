import type { Strength } from '../sand/step/coefficients';
import { DIRECTIONS, type Grid, NONE, TILE, TILE_COLUMNS, tileOf } from '../world/grid';
import { CpuWater } from './cpu-water';
import type { Slots } from './slots';
import type { Exchange } from './sources';
import { wordsOf } from './step/coefficients';
import type { Rim } from './step/rim';
import { ditherAt } from './step/transfer';
import type { Weather } from './step/weather';
import { ONE } from './units';
import { WASM } from './wasm.generated';

/** What `wasm/index.ts` exports. */
interface Kernels {
  memory: { buffer: ArrayBuffer; grow(pages: number): number };
  firstFree(): number;
  setLayout(
    tilesX: number,
    tiles: number,
    edges: number,
    columns: number,
    list: number,
    slots: number,
    capacity: number,
  ): void;
  configure(...coefficients: number[]): void;
  setRim(...rim: Rim): void;
  setFriction(kind: number, friction: number): void;
  transferSkyLinks(tile: number, dither: number): void;
  transfer(tile: number, dither: number): void;
  move(tile: number): void;
  accelerate(tile: number): void;
  commitVelocities(tile: number): void;
  applyWeather(tile: number, rain: number, evaporation: number, isDrizzling: boolean, top: number): number;
  setSoak(kind: number, amount: number): void;
  takenByWeather(): number;
  soakedIn(): number;
  setCarrying(rate: number): void;
  setStrength(binding: number, ...strength: Strength): void;
  carry(tile: number, top: number): number;
}

/** Every host has WebAssembly, but TypeScript declares it only with the DOM. */
declare const WebAssembly: {
  Module: new (bytes: Uint8Array) => object;
  Instance: new (module: object) => { exports: Kernels };
};

const PAGE_BYTES = 65536;
/** The arrays with a word for each slot, in the order that `setLayout` in `wasm/state.ts` expects. */
const SLOT_ARRAYS = ['state', 'crossed', 'shape', 'next', 'status', 'sand', 'gains'] as const;
/** The arrays with a word for each column, likewise. */
const COLUMN_ARRAYS = ['rest', 'coriolis'] as const;
const ARRAYS = [...SLOT_ARRAYS, ...COLUMN_ARRAYS];

type Arrays = Record<(typeof ARRAYS)[number], Int32Array<ArrayBuffer>>;

let compiled: object | undefined;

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

/** Creates kernels with a memory of their own, and lays the arrays out in it. */
function instantiate({ grid, firstLink, firstPair, capacity }: Slots): { kernels: Kernels; arrays: Arrays } {
  // Memory costs nothing until it is written, and moving is slow, so there is room to grow.
  const room = 16 * Math.ceil(capacity / 8);
  const kernels = new WebAssembly.Instance((compiled ??= new WebAssembly.Module(WASM))).exports;
  const edges = describeEdges(grid, firstLink);
  let end = kernels.firstFree();
  const allocate = (words: number): number => {
    const start = Math.ceil(end / 64) * 64;
    end = start + words * 4;
    return start;
  };
  // A side has fewer links than the world has layers of voxels, and a list takes two words for each.
  const [edgesAt, columnsAt, listAt, slotsAt] = [
    edges.length,
    COLUMN_ARRAYS.length * grid.columnCount,
    2 * TILE_COLUMNS * (grid.size[1] + 2),
    // The outlets follow the arrays: four words for each column, and for each pair of slots.
    SLOT_ARRAYS.length * room + DIRECTIONS * (grid.columnCount + Math.ceil((room - firstPair) / 2)),
  ].map(allocate);
  kernels.memory.grow(Math.ceil((end - kernels.memory.buffer.byteLength) / PAGE_BYTES));
  kernels.setLayout(grid.tilesX, grid.tileCount, edgesAt, columnsAt, listAt, slotsAt, room);
  const view = (at: number, words: number) => new Int32Array(kernels.memory.buffer, at, words);
  view(edgesAt, edges.length).set(edges);
  const views = (names: readonly string[], at: number, words: number) =>
    names.map((name, i) => [name, view(at + i * words * 4, words)] as const);
  const arrays = [...views(SLOT_ARRAYS, slotsAt, room), ...views(COLUMN_ARRAYS, columnsAt, grid.columnCount)];
  return { kernels, arrays: Object.fromEntries(arrays) as Arrays };
}

/** The water in WebAssembly, as the server and a page without WebGPU run it. */
export class SimdWater extends CpuWater {
  private kernels: Kernels;
  private arrays: Arrays;

  constructor(slots: Slots) {
    super(slots);
    ({ kernels: this.kernels, arrays: this.arrays } = instantiate(slots));
    this.copySlots();
  }

  protected growToCapacity(): void {
    const { capacity } = this.firm;
    if (capacity === this.state.length) return;
    if (capacity > this.arrays.state.length) {
      const { kernels, arrays } = instantiate(this.firm);
      // Memory that is never written costs nothing, so arrays that are all 0 are not copied.
      for (const name of ARRAYS.filter((each) => each !== 'gains' && (each !== 'sand' || this.hasSand)))
        arrays[name].set(this.arrays[name].subarray(0, this.state.length));
      [this.kernels, this.arrays] = [kernels, arrays];
    }
    for (const name of ['state', 'crossed', 'sand', 'gains'] as const)
      this[name] = this.arrays[name].subarray(0, capacity);
    for (const name of ['shape', 'next'] as const) this.slots[name] = this.arrays[name].subarray(0, capacity);
    this.rest = this.arrays.rest;
    this.coriolis = this.arrays.coriolis;
  }

  protected flow(tiles: readonly number[]): void {
    const { kernels, coefficients } = this;
    kernels.configure(...wordsOf(coefficients));
    coefficients.friction.forEach((logarithm, kind) => kernels.setFriction(kind, logarithm));
    kernels.setRim(...this.rim);
    const dither = ditherAt(this.tick);
    for (const tile of tiles) kernels.transferSkyLinks(tile, dither);
    for (const tile of tiles) kernels.transfer(tile, dither);
    for (const tile of tiles) kernels.move(tile);
    for (const tile of tiles) kernels.accelerate(tile);
    for (const tile of tiles) kernels.commitVelocities(tile);
  }

  protected carry(tiles: readonly number[]): number[] {
    const { kernels, sandCoefficients, slots } = this;
    kernels.setCarrying(sandCoefficients.carrying);
    sandCoefficients.strengths.forEach((strength, binding) => kernels.setStrength(binding, ...strength));
    return tiles.filter((tile) => kernels.carry(tile, slots.grid.size[1] * ONE) !== 0);
  }

  protected applyWeather(tiles: readonly number[], weather: Weather): Required<Exchange>[] {
    const { kernels, slots } = this;
    const { rain, evaporation, soak, isDrizzling } = weather;
    soak.forEach((amount, kind) => kernels.setSoak(kind, amount));
    return tiles.map((tile) => ({
      added: kernels.applyWeather(tile, rain, evaporation, isDrizzling, slots.grid.size[1] * ONE),
      taken: kernels.takenByWeather(),
      soaked: kernels.soakedIn(),
    }));
  }
}

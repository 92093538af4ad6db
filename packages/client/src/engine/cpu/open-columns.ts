/**
 * Runs `wasm/picture` on the columns that have no roof in or beside them, which are nearly all. The module's memory holds
 * one tile, which is copied in and out. That costs little, and the module needs to know nothing of the water's memory.
 */
import { SPRAY_CONSTANTS } from '@spillway/shared/particles/spray';
import type { CpuWater } from '@spillway/shared/water/cpu-water';
import { ONE } from '@spillway/shared/water/units';
import { DIRECTIONS, NONE, TILE, TILE_COLUMNS } from '@spillway/shared/world/grid';
import { LAG, SQUARE_WORDS } from '../constants';
import { type OpenLosses, SQUARES_PER_TILE } from '../dissipation';
import type { Foam } from '../foam';
import { WASM } from '../picture.generated';
import type { SandSurface } from '../sand-surface';
import { dampDepthOf, type OpenTexels, ROW_WORDS, TOP_SHOWN_SPEED } from '../surface';
import { ALL_COLUMNS, flagsAt, type TileUpdate } from '../texels';

type Words = Int32Array | Float32Array;

/** Where the halo of each direction starts in an array that has one, as `wasm/picture/tile.ts` lays it out. */
const HALOS = [TILE_COLUMNS + 2 * TILE, TILE_COLUMNS + TILE, TILE_COLUMNS + 3 * TILE, 0];
const WITH_HALO = TILE_COLUMNS + DIRECTIONS * TILE;
/** The first of a tile's own columns along each of its edges. */
const EDGE_COLUMNS = [TILE - 1, TILE_COLUMNS - TILE, 0, 0];

/** The functions that `wasm/picture/index.ts` exports. */
interface Kernels {
  configure(film: number, deep: number, dampDepth: number): void;
  setCritical(binding: number, critical: number): void;
  skipNone(): void;
  skipRoofedBasins(): void;
  skipRoofedLinks(): void;
  skipNewlyWet(): void;
  skipSpraying(first: number, seed: number, density: number, fall: number, fast: number): void;
  listSkipped(): number;
  updateCurrents(seconds: number, fade: number, topSpeed: number, isGlobe: boolean): void;
  updateMud(seconds: number, fade: number, carrying: number): void;
  easeSand(lag: number): number;
  updateLevels(ticks: number, blend: number, eases: boolean, hasCurrents: boolean): number;
  measureSquares(): void;
}

function viewArrays(exports: WebAssembly.Exports) {
  const { buffer } = exports.memory as WebAssembly.Memory;
  const addressOf = (name: string): number => (exports[name] as WebAssembly.Global).value as number;
  const integers = (name: string, length = TILE_COLUMNS): Int32Array =>
    new Int32Array(buffer, addressOf(name), length);
  const floats = (name: string, length = TILE_COLUMNS): Float32Array =>
    new Float32Array(buffer, addressOf(name), length);
  return {
    spans: integers('SPANS', WITH_HALO),
    waters: integers('WATERS', WITH_HALO),
    links: [integers('LINKS_X', WITH_HALO), integers('LINKS_Z', WITH_HALO)],
    linksBelow: [integers('BELOW_X', WITH_HALO), integers('BELOW_Z', WITH_HALO)],
    foam: floats('FOAM', WITH_HALO),
    mud: floats('MUD', WITH_HALO),
    below: integers('BELOW'),
    firm: integers('FIRM'),
    sand: integers('SAND'),
    columnFlags: integers('COLUMN_FLAGS'),
    skipped: integers('SKIPPED'),
    nextFoam: floats('NEXT_FOAM'),
    nextMud: floats('NEXT_MUD'),
    texels: floats('TEXELS', ROW_WORDS),
    sandTexels: floats('SAND_TEXELS', ROW_WORDS),
    squares: floats('SQUARES', SQUARES_PER_TILE * SQUARE_WORDS),
  };
}

let compiled: WebAssembly.Module | undefined;

export class OpenColumns implements OpenTexels, OpenLosses {
  private readonly kernels: Kernels;
  private readonly arrays: ReturnType<typeof viewArrays>;
  /** For each edge of the tile at hand: the first column beyond it, or NONE; its sky link; and the step to the next. */
  private readonly edges = EDGE_COLUMNS.map(() => ({ column: NONE, link: NONE, stride: 0 }));

  constructor(private readonly water: CpuWater) {
    const { exports } = new WebAssembly.Instance((compiled ??= new WebAssembly.Module(WASM)));
    this.kernels = exports as unknown as Kernels;
    this.arrays = viewArrays(exports);
    this.arrays.columnFlags.set(ALL_COLUMNS.map(flagsAt));
  }

  update(
    texels: Float32Array,
    foam: Foam,
    sand: SandSurface | null,
    { tile, ticks, eases, steps }: TileUpdate,
  ): ReturnType<OpenTexels['update']> {
    const { kernels, arrays } = this;
    const hasCurrents = steps !== null;
    const pairs = [
      [arrays.texels, partOf(texels, tile, ROW_WORDS)],
      [arrays.nextFoam, partOf(foam.next, tile)],
    ];
    if (sand)
      pairs.push(
        [arrays.sandTexels, partOf(sand.texels, tile, ROW_WORDS)],
        [arrays.nextMud, partOf(sand.nextMud, tile)],
      );
    for (const [copy, original] of pairs) copy.set(original);
    this.loadBasins(tile);
    if (hasCurrents) this.updateCurrents(tile, foam);
    else kernels.skipNewlyWet();
    const sandFlags = sand ? this.updateSand(tile, sand, hasCurrents) : 0;
    const flags = kernels.updateLevels(ticks, 1 - LAG ** ticks, eases, hasCurrents);
    for (const [copy, original] of pairs) original.set(copy);
    return { flags: flags | sandFlags, skipped: this.listSkipped() };
  }

  measure(tile: number, sums: Float64Array): Int32Array {
    this.loadBasins(tile);
    this.loadLinks(tile);
    this.kernels.measureSquares();
    sums.set(this.arrays.squares);
    return this.listSkipped();
  }

  /** Lists some of a tile's columns, among which are all that throw spray with this seed and density. */
  listSpraying(tile: number, seed: number, density: number): Int32Array {
    const { SPRAY_FALL, SPRAY_SPEED } = SPRAY_CONSTANTS;
    this.loadBasins(tile);
    this.loadLinks(tile);
    this.kernels.skipSpraying(tile * TILE_COLUMNS, seed, density, SPRAY_FALL, SPRAY_SPEED);
    return this.listSkipped();
  }

  private updateCurrents(tile: number, { shown, seconds, fade }: Foam): void {
    const { foam } = this.arrays;
    this.loadLinks(tile);
    foam.set(partOf(shown, tile), TILE);
    this.loadHalo(foam, shown);
    this.kernels.updateCurrents(seconds, fade, TOP_SHOWN_SPEED, this.water.slots.grid.globe !== null);
  }

  private updateSand(
    tile: number,
    { texels, seconds, fade, lag }: SandSurface,
    hasCurrents: boolean,
  ): number {
    const { kernels, arrays, water } = this;
    arrays.firm.set(partOf(water.firm.shape, tile));
    arrays.sand.set(partOf(water.sand, tile));
    if (hasCurrents) {
      const { strengths, carrying } = water.sandCoefficients;
      strengths.forEach(([, , critical], binding) => kernels.setCritical(binding, critical));
      // The mud is the third of a texel's four floats.
      this.loadHalo(arrays.mud, texels.subarray(2), 4);
      kernels.updateMud(seconds, fade, carrying);
    }
    return kernels.easeSand(lag);
  }

  /** Loads a tile's sky basins, and skips the columns that have more basins. */
  private loadBasins(tile: number): void {
    const { kernels, arrays } = this;
    const { slots, state, coefficients } = this.water;
    kernels.configure(coefficients.film, coefficients.deep, Math.floor(dampDepthOf(coefficients) * ONE));
    arrays.spans.set(partOf(slots.shape, tile), TILE);
    arrays.waters.set(partOf(state, tile), TILE);
    kernels.skipNone();
    if (!this.hasRoofs(tile)) return;
    arrays.below.set(partOf(slots.next, tile));
    kernels.skipRoofedBasins();
  }

  /** Loads a tile's sky links and the basins that they lead to, and skips the columns that have more links. */
  private loadLinks(tile: number): void {
    const { arrays } = this;
    const { slots, state } = this.water;
    this.edges.forEach((edge, direction) => {
      const own = tile * TILE_COLUMNS + EDGE_COLUMNS[direction];
      edge.column = slots.grid.beside(own, direction);
      edge.link = slots.skyLinkToward(own, direction);
      edge.stride = slots.grid.beside(own + (direction & 1 ? 1 : TILE), direction) - edge.column;
    });
    this.loadHalo(arrays.spans, slots.shape);
    this.loadHalo(arrays.waters, state);
    for (const axis of [0, 1]) {
      this.loadAxis(arrays.links[axis], state, tile, axis);
      // Shear needs the links that run alongside the tile's far edges.
      const across = 1 - axis;
      const { column, stride } = this.edges[across];
      copyEdge(
        arrays.links[axis],
        across,
        state,
        column === NONE ? NONE : slots.skyLink(column, axis),
        stride,
      );
    }
    if (!this.hasRoofs(tile)) return;
    for (const axis of [0, 1]) this.loadAxis(arrays.linksBelow[axis], slots.next, tile, axis);
    this.kernels.skipRoofedLinks();
  }

  /** Loads a word for each sky link along an axis that a tile owns, or that leads into it. */
  private loadAxis(to: Int32Array, from: Int32Array, tile: number, axis: number): void {
    const first = this.water.slots.skyLink(tile * TILE_COLUMNS, axis);
    const { link, stride } = this.edges[axis + 2];
    to.set(from.subarray(first, first + TILE_COLUMNS), TILE);
    copyEdge(to, axis + 2, from, link, stride);
  }

  /** Loads a word for each column round the tile, from an array that has `words` for each. */
  private loadHalo(to: Words, from: Words, words = 1): void {
    this.edges.forEach(({ column, stride }, direction) =>
      copyEdge(to, direction, from, column === NONE ? NONE : column * words, stride * words),
    );
  }

  private hasRoofs(tile: number): boolean {
    const { shape, firstTile } = this.water.slots;
    return shape[firstTile + tile] !== 0;
  }

  private listSkipped(): Int32Array {
    return this.arrays.skipped.slice(0, this.kernels.listSkipped());
  }
}

function partOf<Array extends Words>(array: Array, tile: number, words = TILE_COLUMNS): Array {
  return array.subarray(tile * words, (tile + 1) * words) as Array;
}

/** Fills one side of a halo from evenly spaced words, or with zeros at a wall, which no water crosses. */
function copyEdge(to: Words, direction: number, from: Words, first: number, stride: number): void {
  const start = HALOS[direction];
  for (let i = 0; i < TILE; i++) to[start + i] = first === NONE ? 0 : from[first + i * stride];
}

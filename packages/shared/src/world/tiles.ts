/**
 * The bytes of a tile, as they are sent and stored: its land, and its h_OQ snapshot.
 * `docs/contributors/protocol.md` lays them out.
 */
import { deflatePacked, pack, packDeflated, stepsOf, unpackDeflated, valuesOf } from '../packing';
import { bedSpan } from '../sand/layer';
import type { Task } from '../task';
import { clamp } from '../vector';
import { CHUNK_VOXELS } from '../voxels/chunk';
import type { TileBed } from '../voxels/fine-bed';
import { decodeChunk, type EncodedChunk } from '../voxels/runs';
import { Patch, type SlotWriter } from '../water/backend';
import { linkLimit } from '../water/migration';
import { END, floorOf, type Slots, timerOf } from '../water/slots';
import { FLOOR_STEPS, ONE, RULES_VERSION } from '../water/units';
import { TILE, TILE_COLUMNS } from './grid';
import { loadStartBed, startDepthsOf } from './start-bed';
import { TileCache } from './tile-cache';
import type { Scene, Simulation, World } from './world';

type Land = [
  chunks: EncodedChunk[],
  startLevelSteps: number[],
  bedSteps?: number[] | null,
  startDepthSteps?: number[],
];
type Water = [hOQSteps: (number | null)[], tight: number[], flows: number[], sandSteps?: number[]];

/** A tile as it was at one moment. Taking it is quick: the slow part, encoding, waits until the bytes are wanted. */
export class TileSnapshot {
  constructor(private content: Uint8Array | (() => Uint8Array)) {}

  /** How many bytes it has so far, which is none before it is encoded. */
  get size(): number {
    return typeof this.content === 'function' ? 0 : this.content.length;
  }

  get bytes(): Uint8Array {
    if (typeof this.content === 'function') this.content = this.content();
    return this.content;
  }
}

/** Encodes a world's tiles, each only once for as long as it stays the same. */
export class TileEncoder {
  readonly land: TileCache<TileSnapshot>;
  readonly water: TileCache<TileSnapshot>;

  constructor(world: Simulation) {
    this.land = new TileCache(world.voxels.versions, (tile) => snapshotLand(world, tile));
    this.water = new TileCache(world.water.versions, (tile) => snapshotWater(world, tile));
  }
}

/** Start levels are stored from the fine bed. On dry ground the two are equal, so its heights are not sent twice. */
function bedLevelOf(bed: TileBed, index: number): number {
  return bed ? bed[index] * (ONE / FLOOR_STEPS) : 0;
}

function raisedByBed(levels: Int32Array, bed: TileBed): Int32Array {
  for (let i = 0; i < levels.length; i++) levels[i] += bedLevelOf(bed, i);
  return levels;
}

function snapshotLand(world: World, tile: number): TileSnapshot {
  const { voxels, startLevels } = world;
  const { layers } = world.grid;
  const chunks = Array.from({ length: layers }, (_, layer) => voxels.cache.snapshot(tile * layers + layer));
  const levels = startLevels.subarray(tile * TILE_COLUMNS, (tile + 1) * TILE_COLUMNS);
  const [bed, startDepths] = [voxels.bed(tile), startDepthsOf(world, tile)];
  return new TileSnapshot(() => {
    const land: Land = [
      chunks.map((encode) => encode()),
      stepsOf(levels.map((level, i) => level - bedLevelOf(bed, i))),
    ];
    if (bed || startDepths) land[2] = bed && stepsOf(bed);
    if (startDepths) land[3] = stepsOf(startDepths);
    return packDeflated(land);
  });
}

/**
 * Replaces a tile's voxels and bed, and leaves it with no water or sand. The links to its neighbours restart too, so load their water
 * after it.
 */
export function loadLand(world: World, tile: number, bytes: Uint8Array): void {
  const { grid } = world;
  const { changed, startDepths } = writeLand(world, tile, bytes);
  world.reshape(grid.columnsOf(tile));
  loadStartBed(world, tile, startDepths);
  if (!changed.includes(true)) return;
  const [x, z] = [grid.xOf(tile * TILE_COLUMNS), grid.zOf(tile * TILE_COLUMNS)];
  world.onVoxelsChanged?.([
    [x, changed.indexOf(true) * TILE, z],
    [x + TILE - 1, changed.lastIndexOf(true) * TILE + TILE - 1, z + TILE - 1],
  ]);
}

/** Writes a tile's voxels, bed and start levels. `changed` says which of its chunks look different for it. */
function writeLand(
  { grid, voxels, startLevels }: World,
  tile: number,
  bytes: Uint8Array,
  buffers: readonly Uint8Array[] = [],
): { changed: boolean[]; startDepths: Int32Array | null } {
  const [chunks, levelSteps, bedSteps, startDepthSteps] = unpackDeflated(bytes) as Land;
  const bed = bedSteps ? valuesOf(bedSteps) : null;
  startLevels.set(raisedByBed(valuesOf(levelSteps), bed), tile * TILE_COLUMNS);
  const changed = chunks.map((encoded, layer) =>
    voxels.replace(tile * grid.layers + layer, decodeChunk(encoded, buffers[layer]), encoded),
  );
  if (voxels.replaceBed(tile, bed)) changed.fill(true);
  return { changed, startDepths: startDepthSteps ? valuesOf(startDepthSteps) : null };
}

/**
 * Loads every tile into a world that has its palette and is still all wall. It does what `loadLand` and `loadWater` would,
 * but links each side once, and writes each slot once.
 */
export function* loadNewWorldTask(
  world: Simulation,
  { land, water }: Pick<Scene, 'land' | 'water'>,
  rules = RULES_VERSION,
): Task<void> {
  const { grid, voxels, basins, palette } = world;
  const buffers = Array.from({ length: grid.layers }, () => new Uint8Array(CHUNK_VOXELS));
  for (const [tile, bytes] of land.entries()) {
    const { startDepths } = writeLand(world, tile, bytes, buffers);
    basins.stackTile(tile, voxels, palette);
    loadStartBed(world, tile, startDepths);
    // Hash each tile now, or the first frame with a hash would pay for them all.
    voxels.hashes.get(tile);
    // Most chunks are never read again. Only their encoded form stays, and the next tile takes the buffers.
    for (let layer = 0; layer < grid.layers; layer++) voxels.cache.evict(tile * grid.layers + layer);
    yield;
  }
  for (const tile of land.keys()) yield basins.linkTile(tile);
  const writer = world.water.initialWriter();
  for (const [tile, bytes] of water.entries()) yield writeWater(world, tile, bytes, rules, writer);
}

/** Reads what a tile's land would take memory for, without loading it. */
export function peekAtLand(bytes: Uint8Array): { chunks: EncodedChunk[]; hasBed: boolean } {
  const [chunks, , bedSteps] = unpackDeflated(bytes) as Land;
  return { chunks, hasBed: Boolean(bedSteps) };
}

/** Counts the roofed basins and roofed links in a tile's water, without loading it. */
export function countPairs(bytes: Uint8Array): number {
  const [basins, roofedBasins, links] = unpackDeflated(bytes) as Water;
  const columns = basins.length - roofedBasins.length;
  return roofedBasins.length + links.length - 2 * columns;
}

/** Visits the links that some columns own, in an order that is the same on every machine. */
function forEachOwnLink(slots: Slots, columns: readonly number[], visit: (link: number) => void): void {
  const { next } = slots;
  for (let axis = 0; axis < 2; axis++) {
    for (const column of columns)
      for (let link = slots.skyLink(column, axis); link !== END; link = next[link]) visit(link);
  }
}

function snapshotWater(
  { water: { slots, state, sand }, startLevels }: Simulation,
  tile: number,
): TileSnapshot {
  const columns = slots.grid.columnsOf(tile);
  const parts: Water = [[], [], []];
  const [steps, tight, flows] = parts;
  forEachOwnLink(slots, columns, (link) => flows.push(state[link]));
  const sands: number[] = [];
  let last = 0;
  for (const column of columns) {
    let basin = column;
    do {
      if (basin !== column) tight.push(state[timerOf(basin)]);
      sands.push(sand[basin]);
      const hOQ =
        state[basin] === 0 ? null : floorOf(slots.shape[basin]) + state[basin] - startLevels[column];
      steps.push(hOQ === null ? null : hOQ - last);
      last = hOQ ?? last;
    } while ((basin = slots.next[basin]) !== END);
  }
  if (sands.some((word) => word !== 0)) parts[3] = stepsOf(sands);
  // A save takes a snapshot of every tile at once, and as lists of numbers they would take several times the memory.
  return deflateLater(pack(parts));
}

/** This is a function of its own so that the closure holds nothing but the packed bytes. */
function deflateLater(packed: Uint8Array): TileSnapshot {
  return new TileSnapshot(() => deflatePacked(packed));
}

/**
 * Replaces a tile's water and sand. If its voxels have drifted the values may go to the wrong basins, which the next
 * hash catches. Links of older `rules` are left for the caller to migrate.
 */
export function loadWater(world: World, tile: number, bytes: Uint8Array, rules = RULES_VERSION): void {
  const patch = new Patch();
  writeWater(world, tile, bytes, rules, patch);
  world.water.write(patch);
}

function writeWater(world: World, tile: number, bytes: Uint8Array, rules: number, writer: SlotWriter): void {
  const { basins: slots, grid } = world;
  const parts = unpackDeflated(bytes) as Water;
  const columns = grid.columnsOf(tile);
  writeBasins(world, columns, parts, writer);
  writeLinks(slots, columns, parts[2], linkLimit(rules), writer);
  writer.set(slots.firstTile + tile, 1);
}

function writeBasins(
  { basins: slots, startLevels }: World,
  columns: readonly number[],
  [steps, tight, , sandSteps = []]: Water,
  writer: SlotWriter,
): void {
  let [hOQ, sand, basins, roofed] = [0, 0, 0, 0];
  for (const column of columns) {
    let basin = column;
    do {
      sand = basins < sandSteps.length ? sand + sandSteps[basins] : 0;
      const step = steps[basins++] ?? null;
      hOQ += step ?? 0;
      const bed = floorOf(bedSpan(slots.shape[basin], sand));
      writer.set(basin, step === null ? 0 : Math.max(0, startLevels[column] + hOQ - bed), sand);
      if (basin !== column) writer.set(timerOf(basin), tight[roofed++] ?? 0);
    } while ((basin = slots.next[basin]) !== END);
  }
}

function writeLinks(
  slots: Slots,
  columns: readonly number[],
  flows: readonly number[],
  limit: number,
  writer: SlotWriter,
): void {
  let i = 0;
  forEachOwnLink(slots, columns, (link) => {
    writer.set(link, clamp(flows[i++] ?? 0, -limit, limit));
    // The second slot of a roofed link holds its other basin, which a new world's water has not been told of.
    if (link >= slots.firstPair) writer.set(link + 1, 0);
  });
}

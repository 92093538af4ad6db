/**
 * The bytes of a tile, as they are sent and stored: its land, and its h_OQ snapshot.
 * `docs/contributors/protocol.md` lays them out.
 */
import { deflatePacked, pack, packDeflated, stepsOf, unpackDeflated, valuesOf } from '../packing';
import { bedSpan } from '../sand/layer';
import { clamp } from '../vector';
import type { TileBed } from '../voxels/fine-bed';
import { decodeChunk, type EncodedChunk } from '../voxels/runs';
import { Patch } from '../water/backend';
import { linkLimit } from '../water/migration';
import { END, floorOf, type Slots, timerOf } from '../water/slots';
import { FLOOR_STEPS, ONE, RULES_VERSION } from '../water/units';
import { TILE, TILE_COLUMNS } from './grid';
import { loadStartBed, startDepthsOf } from './start-bed';
import { TileCache } from './tile-cache';
import type { Simulation, World } from './world';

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
  const [chunks, levelSteps, bedSteps, startDepthSteps] = unpackDeflated(bytes) as Land;
  const bed = bedSteps ? valuesOf(bedSteps) : null;
  world.startLevels.set(
    valuesOf(levelSteps).map((level, i) => level + bedLevelOf(bed, i)),
    tile * TILE_COLUMNS,
  );
  const changed = chunks.map((encoded, layer) =>
    world.voxels.replace(tile * grid.layers + layer, decodeChunk(encoded), encoded),
  );
  if (world.voxels.replaceBed(tile, bed)) changed.fill(true);
  world.reshape(grid.columnsOf(tile));
  loadStartBed(world, tile, startDepthSteps ? valuesOf(startDepthSteps) : null);
  if (!changed.includes(true)) return;
  const [x, z] = [grid.xOf(tile * TILE_COLUMNS), grid.zOf(tile * TILE_COLUMNS)];
  world.onVoxelsChanged?.([
    [x, changed.indexOf(true) * TILE, z],
    [x + TILE - 1, changed.lastIndexOf(true) * TILE + TILE - 1, z + TILE - 1],
  ]);
}

/** Visits a tile's basins and then the links it owns, in an order that is the same on every machine. */
function visitSlots(
  slots: Slots,
  tile: number,
  visitBasin: (basin: number, column: number) => void,
  visitLink: (link: number) => void,
): void {
  const { next } = slots;
  const columns = slots.grid.columnsOf(tile);
  for (const column of columns) {
    let basin = column;
    do visitBasin(basin, column);
    while ((basin = next[basin]) !== END);
  }
  for (let axis = 0; axis < 2; axis++) {
    for (const column of columns)
      for (let link = slots.skyLink(column, axis); link !== END; link = next[link]) visitLink(link);
  }
}

function snapshotWater(
  { water: { slots, state, sand }, startLevels }: Simulation,
  tile: number,
): TileSnapshot {
  const parts: Water = [[], [], []];
  const [steps, tight, flows] = parts;
  const sands: number[] = [];
  let last = 0;
  const visitBasin = (basin: number, column: number): void => {
    if (basin !== column) tight.push(state[timerOf(basin)]);
    sands.push(sand[basin]);
    if (state[basin] === 0) return void steps.push(null);
    const hOQ = floorOf(slots.shape[basin]) + state[basin] - startLevels[column];
    steps.push(hOQ - last);
    last = hOQ;
  };
  visitSlots(slots, tile, visitBasin, (link) => flows.push(state[link]));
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
export function loadWater(
  { basins: slots, water, startLevels }: World,
  tile: number,
  bytes: Uint8Array,
  rules = RULES_VERSION,
): void {
  const limit = linkLimit(rules);
  const [steps, tight, flows, sandSteps = []] = unpackDeflated(bytes) as Water;
  const sands = valuesOf(sandSteps);
  const patch = new Patch();
  let [hOQ, basins, roofed, links] = [0, 0, 0, 0];
  const visitBasin = (basin: number, column: number): void => {
    const sand = sands.at(basins) ?? 0;
    const step = steps.at(basins++) ?? null;
    hOQ += step ?? 0;
    const bed = floorOf(bedSpan(slots.shape[basin], sand));
    patch.set(basin, step === null ? 0 : Math.max(0, startLevels[column] + hOQ - bed), sand);
    if (basin !== column) patch.set(timerOf(basin), tight.at(roofed++) ?? 0);
  };
  visitSlots(slots, tile, visitBasin, (link) =>
    patch.set(link, clamp(flows.at(links++) ?? 0, -limit, limit)),
  );
  patch.set(slots.firstTile + tile, 1);
  water.write(patch);
}

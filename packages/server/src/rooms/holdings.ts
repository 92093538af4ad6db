/** Counts what a world holds, whether it is open or still stored. `memory-estimate.ts` turns the counts into bytes. */
import { History } from '@spillway/shared/edits/history/history';
import type { FloodHistory } from '@spillway/shared/flood/history';
import type { Timeline } from '@spillway/shared/sync/authority/timeline';
import type { StoredSnapshot } from '@spillway/shared/sync/log/journal';
import { CHUNK_VOXELS } from '@spillway/shared/voxels/chunk';
import { bytesOfChunk, MAX_DECODED } from '@spillway/shared/voxels/chunk-cache';
import { STRENGTHS } from '@spillway/shared/voxels/ground-kinds';
import { groundKindOf } from '@spillway/shared/voxels/palette';
import { TILE_COLUMNS } from '@spillway/shared/world/grid';
import type { WorldImage } from '@spillway/shared/world/image';
import { countPairs, peekAtLand } from '@spillway/shared/world/tiles';
import type { Scenes } from '@spillway/shared/world/world';

export interface Holdings {
  columns: number;
  /** The roofed basins and the roofed links. Each takes a pair of slots. */
  pairs: number;
  /** The columns in tiles that have a fine bed. */
  bedColumns: number;
  chunkBytes: number;
  /** The encoded tiles, which are kept for joining players and for the next save. */
  tileBytes: number;
  historyBytes: number;
  /** The packed flood maps. */
  floodBytes: number;
  /** A challenge's encoded scenes. */
  sceneBytes: number;
  frames: { frames: number; bytes: number };
  hasSand: boolean;
  isPlanet: boolean;
  isRecordingFlood: boolean;
}

export interface LiveWorld {
  timeline: Timeline;
  floods: FloodHistory;
}

/** It reads only sizes, in one pass over the chunks and tiles, so it may be called in the middle of a step. */
export function liveHoldings({ timeline, floods }: LiveWorld): Holdings {
  const { grid, basins, voxels, water, history, scenes } = timeline.world;
  const { land, water: waterTiles } = timeline.encoder;
  const beds = Array.from({ length: grid.tileCount }, (_, tile) => voxels.bed(tile));
  return {
    columns: grid.columnCount,
    pairs: basins.mostPairs,
    bedColumns: sumOf(beds, (bed) => bed?.length ?? 0),
    chunkBytes: voxels.cache.bytes,
    tileBytes: sumOf([...land.held(), ...waterTiles.held()], ({ size }) => size),
    historyBytes: history.bytes,
    floodBytes: floods.packedBytes,
    sceneBytes: bytesOfScenes(scenes),
    frames: timeline.kept,
    hasSand: water.hasSand,
    isPlanet: grid.globe !== null,
    isRecordingFlood: floods.underWay !== null,
  };
}

/** What a snapshot's world will hold once it is open. It unpacks a few tiles, or all the water of one in format 1. */
export function storedHoldings({ image, history: strokes, floods = [] }: StoredSnapshot): Holdings {
  const { header, land, water, scenes } = image;
  const history = new History();
  if (strokes) history.load(strokes);
  return {
    columns: land.length * TILE_COLUMNS,
    pairs: image.pairs ?? sumOf(water, countPairs),
    ...sampleLand(image),
    tileBytes: lengthOf([...land, ...water]),
    historyBytes: history.bytes,
    floodBytes: lengthOf(floods.flatMap(({ layers }) => Object.values(layers).flat())),
    sceneBytes: bytesOfScenes(scenes),
    frames: { frames: 0, bytes: 0 },
    hasSand: header.sandLedger !== undefined,
    isPlanet: Boolean(header.charter.planet),
    isRecordingFlood: floods.some(({ progress }) => progress),
  };
}

const SAMPLED_TILES = 32;
/** Multiples of this spread evenly over any number of tiles, and line up with no row of them. */
const GOLDEN_RATIO = (Math.sqrt(5) - 1) / 2;

function sampleLand({ header, land }: WorldImage): Pick<Holdings, 'bedColumns' | 'chunkBytes'> {
  const tileAt = (i: number): Uint8Array => land[Math.floor(((i * GOLDEN_RATIO) % 1) * land.length)];
  const sample =
    land.length > SAMPLED_TILES ? Array.from({ length: SAMPLED_TILES }, (_, i) => tileAt(i)) : land;
  const tiles = sample.map(peekAtLand);
  const scale = land.length / tiles.length;
  const chunks = tiles.flatMap((tile) => tile.chunks);
  // The search for wood and leaves, and the pricing of a challenge, decode every chunk, and the latest stay decoded.
  const isSearched =
    header.challenge !== undefined || header.palette.some((entry) => STRENGTHS[groundKindOf(entry)]);
  const asRuns = chunks.filter((chunk) => typeof chunk === 'object' && chunk.length < CHUNK_VOXELS);
  const decoded = isSearched ? Math.min(MAX_DECODED, scale * asRuns.length) : 0;
  return {
    bedColumns: scale * TILE_COLUMNS * tiles.filter(({ hasBed }) => hasBed).length,
    chunkBytes: scale * sumOf(chunks, bytesOfChunk) + decoded * CHUNK_VOXELS,
  };
}

function bytesOfScenes(scenes?: Scenes | null): number {
  return lengthOf(
    [scenes?.start, scenes?.built].flatMap((scene) => (scene ? [...scene.land, ...scene.water] : [])),
  );
}

function lengthOf(arrays: readonly Uint8Array[]): number {
  return sumOf(arrays, ({ length }) => length);
}

function sumOf<Item>(items: readonly Item[], sizeOf: (item: Item) => number): number {
  return items.reduce((sum, item) => sum + sizeOf(item), 0);
}

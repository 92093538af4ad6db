/** A flood's layers as they are stored and sent: tile by tile, as whole numbers, deflated. */
import { packDeflated, stepsOf, unpackDeflated, valuesOf } from '../packing';
import type { Task } from '../task';
import { TICKS_PER_SECOND } from '../water/units';
import { TILE_COLUMNS } from '../world/grid';
import { trueScaleOf } from '../world/scale';
import type { WorldSpec } from '../world/spec';
import type { FloodLayerName } from './layers';

export interface FloodSummary {
  /** Counts a world's records from 1. */
  number: number;
  /** Whether a storm began the record, or a player did. */
  cause: 'storm' | 'player';
  /** The tick of the start, and that of the latest sample. */
  start: number;
  tick: number;
  isRecording: boolean;
}

export interface StoredFlood<Tile = Uint8Array> extends FloodSummary {
  layers: Record<FloodLayerName, Tile[]>;
  /** What a record that is under way needs to go on. */
  progress?: { startDepths: Tile[]; lastRise: number };
}

/** The latest flood, and then the one before it. */
export type StoredFloods<Tile = Uint8Array> = StoredFlood<Tile>[];

/** One layer of a flood, as its route answers. */
export interface FloodMap extends FloodSummary {
  tiles?: Uint8Array[];
}

/** A tile's numbers at one moment. They are deflated when first asked for, as that is the slow part. */
export class PackedTile {
  constructor(private content: Int32Array | Uint8Array) {}

  /** How many bytes it takes now. */
  get size(): number {
    return this.content.byteLength;
  }

  get bytes(): Uint8Array {
    if (this.content instanceof Int32Array) this.content = packDeflated(stepsOf(this.content));
    return this.content;
  }
}

export function* bytesOfTiles(tiles: readonly PackedTile[]): Task<Uint8Array[]> {
  const bytes: Uint8Array[] = [];
  for (const tile of tiles) yield void bytes.push(tile.bytes);
  return bytes;
}

export function unpackTile(bytes: Uint8Array): Int32Array {
  return valuesOf(unpackDeflated(bytes) as number[]);
}

/** Stands for NaN, which is an arrival that never came. */
const NEVER = -1;

/** What a whole number counts: millimetres, centimetres a second, or ticks. */
function unitOf(spec: WorldSpec, layer: FloodLayerName): number {
  return { depth: 0.001, speed: 0.01, arrival: trueScaleOf(spec).secondsPerSecond / TICKS_PER_SECOND }[layer];
}

export function packLayerTile(
  spec: WorldSpec,
  layer: FloodLayerName,
  byColumn: Float32Array,
  tile: number,
): PackedTile {
  const unit = unitOf(spec, layer);
  const counts = new Int32Array(TILE_COLUMNS);
  for (let i = 0; i < TILE_COLUMNS; i++) {
    const value = byColumn[tile * TILE_COLUMNS + i];
    counts[i] = Number.isNaN(value) ? NEVER : Math.round(value / unit);
  }
  return new PackedTile(counts);
}

/** Returns a layer's values by column. */
export function* unpackLayerTask(
  spec: WorldSpec,
  layer: FloodLayerName,
  tiles: readonly Uint8Array[],
): Task<Float32Array> {
  const unit = unitOf(spec, layer);
  const values = new Float32Array(tiles.length * TILE_COLUMNS);
  for (const [tile, bytes] of tiles.entries()) {
    const counts = unpackTile(bytes);
    for (let i = 0; i < counts.length; i++)
      values[tile * TILE_COLUMNS + i] = counts[i] === NEVER ? NaN : counts[i] * unit;
    yield;
  }
  return values;
}

export function summaryOf({ number, cause, start, tick, isRecording }: FloodSummary): FloodSummary {
  return { number, cause, start, tick, isRecording };
}

/** Returns floods that are all over. */
export function endedFloods<Tile>(floods: StoredFloods<Tile>): StoredFloods<Tile> {
  return floods.map((flood) => ({ ...summaryOf(flood), isRecording: false, layers: flood.layers }));
}

export function* storeFloodsTask(floods: StoredFloods<PackedTile>): Task<StoredFloods> {
  const stored: StoredFloods = [];
  for (const { layers, progress, ...summary } of floods) {
    stored.push({
      ...summary,
      layers: {
        depth: yield* bytesOfTiles(layers.depth),
        speed: yield* bytesOfTiles(layers.speed),
        arrival: yield* bytesOfTiles(layers.arrival),
      },
      ...(progress && { progress: { ...progress, startDepths: yield* bytesOfTiles(progress.startDepths) } }),
    });
  }
  return stored;
}

/** How often a page asks for a flood that is under way. A larger world's is asked for less often. */
export function refreshMsOf(tileCount: number): number {
  return 2000 * Math.max(1, tileCount / 256);
}

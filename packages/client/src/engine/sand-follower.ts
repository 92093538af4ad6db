/** Keeps the page's copy of the sand close behind the engine's, by reading back only the tiles in which the two differ. */
import { mix } from '@spillway/shared/mix';
import type { Patch, WaterBackend } from '@spillway/shared/water/backend';
import { END, type Slots } from '@spillway/shared/water/slots';
import { TILE_COLUMNS } from '@spillway/shared/world/grid';
import { TileCache, TileVersions } from '@spillway/shared/world/tile-cache';

/** The page's ticks from the end of one look at the sand to the start of the next. */
const LOOK_EVERY_TICKS = 5;
/** The most tiles that one look reads. Their sky basins come to 256 kB. */
export const TILES_PER_LOOK = 64;
/** When more tiles than that differ, one in plain view is read this many times as often as the others. */
const SEEN_WEIGHT = 4;

/** An engine, with the copy in its `sand`. Both reads give the true sand as it is at the call. */
export interface SandSource extends Pick<WaterBackend, 'sand' | 'hasSand'> {
  /** Gives `hashSandTile` for every tile. */
  hashSand(): Promise<Int32Array>;
  /** Gives the sand words of some basins. The list must not be empty. */
  readSand(basins: Int32Array<ArrayBuffer>): Promise<Int32Array>;
}

/** A hash of a tile's sand alone, which is 0 where there is none. Twin: `shaders/sand-hash.wgsl`. */
export function hashSandTile({ next }: Slots, sand: Int32Array, tile: number): number {
  let sum = 0;
  for (let column = tile * TILE_COLUMNS; column < (tile + 1) * TILE_COLUMNS; column++) {
    let basin = column;
    do if (sand[basin]) sum = (sum + mix(mix(basin) ^ sand[basin])) | 0;
    while ((basin = next[basin]) !== END);
  }
  return sum;
}

export class SandFollower {
  /** Says in which tiles the copy may have changed. It stands still in a world without sand. */
  readonly versions: TileVersions;
  private readonly hashes: TileCache<number>;
  /** How long each tile that differs has waited to be read, in weighted looks. */
  private readonly waited: Float64Array;
  /** The ticks until the next look; Infinity while one is under way. */
  private ticksToLook = 0;
  private isStopped = false;

  constructor(
    private readonly slots: Slots,
    private readonly source: SandSource,
  ) {
    this.versions = new TileVersions(slots.grid.tileCount);
    this.hashes = new TileCache(this.versions, (tile) => hashSandTile(slots, source.sand, tile));
    this.waited = new Float64Array(slots.grid.tileCount);
  }

  /** Call this after a patch has been written to the copy. A patch wakes each tile that it changes. */
  notePatch(patch: Patch): void {
    if (!this.source.hasSand) return;
    const { firstTile, firstPair } = this.slots;
    for (const slot of patch.slots)
      if (slot >= firstTile && slot < firstPair) this.versions.touch(slot - firstTile);
  }

  /** Lets some of the page's ticks pass, and takes a look if one is due. `seen` lists the tiles in plain view. */
  async update(ticks: number, seen: readonly number[]): Promise<void> {
    if (!this.source.hasSand || (this.ticksToLook -= ticks) > 0) return;
    this.ticksToLook = Infinity;
    const tiles = this.choose(await this.source.hashSand(), new Set(seen));
    if (tiles.length > 0 && !this.isStopped) await this.read(tiles);
    this.ticksToLook = LOOK_EVERY_TICKS;
  }

  /** Keeps a look that is under way from asking any more of an engine that is being disposed of. */
  stop(): void {
    this.isStopped = true;
  }

  private choose(hashes: Int32Array, seen: ReadonlySet<number>): number[] {
    const { waited } = this;
    const differing = [...hashes.keys()].filter((tile) => hashes[tile] !== this.hashes.get(tile));
    for (const tile of differing) waited[tile] += seen.has(tile) ? SEEN_WEIGHT : 1;
    const chosen = differing.sort((a, b) => waited[b] - waited[a]).slice(0, TILES_PER_LOOK);
    for (const tile of chosen) waited[tile] = 0;
    return chosen;
  }

  private async read(tiles: readonly number[]): Promise<void> {
    const { slots, source, versions } = this;
    const basins: number[] = [];
    const ends = tiles.map((tile) => {
      for (let column = tile * TILE_COLUMNS; column < (tile + 1) * TILE_COLUMNS; column++) {
        let basin = column;
        do basins.push(basin);
        while ((basin = slots.next[basin]) !== END);
      }
      return basins.length;
    });
    const asked = versions.latest;
    const words = await source.readSand(Int32Array.from(basins));
    const { sand } = source;
    tiles.forEach((tile, i) => {
      // A patch that came meanwhile is newer than these words, and may have given the tile other basins.
      if (versions.ofTile[tile] > asked) return;
      for (let at = i > 0 ? ends[i - 1] : 0; at < ends[i]; at++) sand[basins[at]] = words[at];
      versions.touch(tile);
    });
  }
}

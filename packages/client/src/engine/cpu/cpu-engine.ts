import { emitBursts } from '@spillway/shared/particles/bursts';
import { moveParticles } from '@spillway/shared/particles/motion';
import { Occupancy } from '@spillway/shared/particles/occupancy';
import { LIFE, PARTICLE_WORDS, ParticleRing } from '@spillway/shared/particles/particle';
import { Sprayer } from '@spillway/shared/particles/spray';
import { moveTracers } from '@spillway/shared/particles/tracers';
import type { Vec3 } from '@spillway/shared/vector';
import { Patch } from '@spillway/shared/water/backend';
import type { CpuWater } from '@spillway/shared/water/cpu-water';
import type { FlowSettings } from '@spillway/shared/water/settings';
import { grown, Slots } from '@spillway/shared/water/slots';
import type { Face } from '@spillway/shared/world/faces';
import { Grid, TILE_COLUMNS } from '@spillway/shared/world/grid';
import { TileCache } from '@spillway/shared/world/tile-cache';
import { BufferPool } from './buffer-pool';
import { Cadence } from './cadence';
import { DRYING_TICKS } from '../constants';
import { measureDissipation } from '../dissipation';
import type { Animation } from '../engine';
import { Foam } from '../foam';
import type { OpenColumns } from './open-columns';
import { type Round, RoundRobin } from '../round-robin';
import { hashSandTile } from '../sand-follower';
import { SandSurface } from '../sand-surface';
import { type ChangedRows, ROW_WORDS, surfaceRows, updateTexels } from '../surface';
import { ALL_COLUMNS, type TileUpdate } from '../texels';

/** Looking for spray is costly, so a tile throws the spray of this many ticks at once. */
const SPRAY_EVERY_TICKS = 4;
/** Velocities and foam cost several times as much as levels, so a tile's are worked out only this often. */
const CURRENT_EVERY_TICKS = 3;
/** When time is short, an animation counts as this many ticks toward those two, however many it covers. */
const PRESSED_TICKS = 1 / 2;

/** How an engine computes: in WebAssembly, or in TypeScript alone. */
export interface Backend {
  createWater(slots: Slots): CpuWater;
  createOpenColumns?(water: CpuWater): OpenColumns;
}

/** What one animation has changed. The arrays are its own, so a worker can hand them over. */
export interface AnimationResult extends ChangedRows {
  /** The height of the whole surface texture. */
  height: number;
  /** The texels of `rows`, one row after another. */
  texels: Float32Array<ArrayBuffer>;
  /** The texels of `sandRows`, or null in a world with no sand. */
  sandTexels: Float32Array<ArrayBuffer> | null;
  /** The whole ring of particles, or null if all are dead and were so the last time too. */
  particles: Int32Array<ArrayBuffer> | null;
  /** The tracers, or null if there are none. */
  tracers: Int32Array<ArrayBuffer> | null;
  tileFlags: Int32Array<ArrayBuffer>;
}

/**
 * The worker's side of `WorkerEngine`: it runs the water and the particles on the CPU, with a copy of the
 * page's slots.
 */
export class CpuEngine {
  private readonly water: CpuWater;
  private readonly open: OpenColumns | null;
  private readonly foam: Foam;
  private readonly sandSurface: SandSurface;
  private readonly occupancy: Occupancy;
  private readonly tileFlags: Int32Array<ArrayBuffer>;
  private readonly ticksSinceChange: Float64Array;
  private readonly updatedVersions: Float64Array;
  private readonly currents: Cadence;
  private readonly sprays: Cadence;
  private readonly roundRobin: RoundRobin;
  private readonly sandHashes: TileCache<number>;
  private readonly buffers = new BufferPool();
  private ring = new ParticleRing(0);
  private tracers = new Int32Array(0);
  private texels = new Float32Array(0);

  constructor(size: Vec3, faces: readonly Face[], backend: Backend) {
    const grid = new Grid(size, faces);
    this.water = backend.createWater(new Slots(grid));
    this.open = backend.createOpenColumns?.(this.water) ?? null;
    const { slots, versions } = this.water;
    this.sandHashes = new TileCache(versions, (tile) => hashSandTile(slots, this.water.sand, tile));
    this.foam = new Foam(this.water);
    this.sandSurface = new SandSurface(this.water);
    this.occupancy = new Occupancy(grid);
    this.tileFlags = new Int32Array(grid.tileCount);
    this.ticksSinceChange = new Float64Array(grid.tileCount);
    this.updatedVersions = new Float64Array(grid.tileCount);
    this.currents = new Cadence(CURRENT_EVERY_TICKS, grid.tileCount);
    this.sprays = new Cadence(SPRAY_EVERY_TICKS, grid.tileCount);
    this.roundRobin = new RoundRobin(grid.tileCount);
  }

  configure(settings: FlowSettings): void {
    this.water.configure(settings);
  }

  setCoriolis(turns: Int32Array<ArrayBuffer>): void {
    this.water.setCoriolis(turns);
  }

  setRestLevels(rest: Int32Array<ArrayBuffer>): void {
    this.water.setRestLevels(rest);
  }

  write(records: Int32Array<ArrayBuffer>, capacity: number): void {
    this.water.write(Patch.fromRecords(records, this.water.firm, capacity));
  }

  setFeeds(feeds: Int32Array<ArrayBuffer>): void {
    this.water.setFeeds(feeds);
  }

  setPipes(pipes: Int32Array<ArrayBuffer>): void {
    this.water.setPipes(pipes);
  }

  feed(feeds: Int32Array<ArrayBuffer>): void {
    this.water.feed(feeds);
  }

  dry(): void {
    this.water.dry();
  }

  step(count: number, tick: number): void {
    this.water.step(count, tick);
  }

  hashTiles(): Uint32Array {
    return Uint32Array.from(this.water.hashes.all());
  }

  /** Does nothing. Calls run in order, so its answer shows that all earlier calls are done. */
  idle(): null {
    return null;
  }

  setChunk(index: number, words: Int32Array<ArrayBuffer>): void {
    this.occupancy.setChunk(index, words);
  }

  readTexel(texel: number): Float32Array {
    // A basin that was made since the last animation may lie past the end.
    return Float32Array.from({ length: 4 }, (_, i) => this.texels.at(texel * 4 + i) ?? 0);
  }

  readSlots(slots: Int32Array): Int32Array {
    return slots.map((slot) => this.water.state[slot]);
  }

  readDissipation(tiles: Int32Array): Float32Array {
    return measureDissipation(this.water, tiles, this.open);
  }

  hashSand(): Int32Array {
    return Int32Array.from(this.sandHashes.all());
  }

  readSand(basins: Int32Array): Int32Array {
    return basins.map((basin) => this.water.sand[basin]);
  }

  /** `spare` holds the buffers of earlier results that the page has done with. */
  animate(animation: Animation, spare: ArrayBuffer[] = []): AnimationResult {
    const { water, tileFlags } = this;
    this.buffers.refill(spare);
    const height = surfaceRows(water.slots);
    const hasGrown = this.texels.length !== height * ROW_WORDS;
    if (hasGrown) {
      const texels = new Float32Array(height * ROW_WORDS);
      texels.set(this.texels);
      this.texels = texels;
    }
    const round = this.roundRobin.next(animation.seen, animation.ticks);
    const updates = this.updatesOf(round, animation);
    const sand = water.hasSand ? this.sandSurface : null;
    const changed = updateTexels(this.texels, this.foam, tileFlags, updates, sand, this.open);
    const all = hasGrown ? Int32Array.from({ length: height }, (_, row) => row) : null;
    const [rows, sandRows] = [all ?? changed.rows, all ?? changed.sandRows];
    const flowing = updates.filter(({ tile, eases }) => eases && tileFlags[tile] & 1).map(({ tile }) => tile);
    return {
      height,
      rows,
      sandRows,
      texels: this.copyRows(this.texels, rows),
      sandTexels: sand && this.copyRows(sand.texels, sandRows),
      particles: this.animateParticles(animation, flowing),
      tracers: this.animateTracers(animation),
      tileFlags: tileFlags.slice(),
    };
  }

  /** Lists the tiles of a round that have changed, or may still be drying. */
  private updatesOf({ tiles, ticks, priorityCount }: Round, animation: Animation): TileUpdate[] {
    const { water, ticksSinceChange, updatedVersions } = this;
    const [pace, weight] = [animation.steps / animation.ticks, weightOf(animation)];
    const updates: TileUpdate[] = [];
    tiles.forEach((tile, i) => {
      const hasChanged = updatedVersions[tile] !== water.versions.ofTile[tile];
      if (!hasChanged && ticksSinceChange[tile] >= DRYING_TICKS) return;
      updatedVersions[tile] = water.versions.ofTile[tile];
      ticksSinceChange[tile] = hasChanged ? 0 : ticksSinceChange[tile] + ticks[i];
      const steps = this.currents.advance(tile, ticks[i] * weight, ticks[i] * pace);
      updates.push({ tile, ticks: ticks[i], eases: i < priorityCount, steps });
    });
    return updates;
  }

  private animateParticles(animation: Animation, tiles: number[]): AnimationResult['particles'] {
    const { ticks, seed, sprayDensity, bursts, particleCount } = animation;
    const isNew = this.ring.count !== particleCount;
    if (isNew) this.ring = new ParticleRing(particleCount);
    const { ring, water } = this;
    for (const tile of tiles)
      this.spray(tile, seed, this.sprays.advance(tile, ticks * weightOf(animation), sprayDensity) ?? 0);
    emitBursts(ring, bursts);
    if (!isNew && !isAnyAlive(ring)) return null;
    for (let tick = 0; tick < ticks; tick++) moveParticles(ring.words, this.occupancy, water);
    return this.copyWords(ring.words);
  }

  private spray(tile: number, seed: number, density: number): void {
    if (density === 0) return;
    const sprayer = new Sprayer(this.ring, this.water, seed, density);
    for (const column of this.open?.listSpraying(tile, seed, density) ?? ALL_COLUMNS)
      sprayer.sprayFrom(tile * TILE_COLUMNS + column);
  }

  private animateTracers({ steps, tracerCount, newTracers }: Animation): AnimationResult['tracers'] {
    if (tracerCount === 0) return null;
    this.tracers = grown(this.tracers, tracerCount * PARTICLE_WORDS);
    const tracers = this.tracers.subarray(0, tracerCount * PARTICLE_WORDS);
    for (const { first, words } of newTracers) tracers.set(words, first * PARTICLE_WORDS);
    if (steps > 0) moveTracers(tracers, this.water, steps);
    return this.copyWords(tracers);
  }

  private copyWords(words: Int32Array): Int32Array<ArrayBuffer> {
    const copy = new Int32Array(this.buffers.take(words.byteLength), 0, words.length);
    copy.set(words);
    return copy;
  }

  private copyRows(texels: Float32Array, rows: Int32Array): Float32Array<ArrayBuffer> {
    const length = rows.length * ROW_WORDS;
    const copy = new Float32Array(this.buffers.take(length * Float32Array.BYTES_PER_ELEMENT), 0, length);
    rows.forEach((row, i) =>
      copy.set(texels.subarray(row * ROW_WORDS, (row + 1) * ROW_WORDS), i * ROW_WORDS),
    );
    return copy;
  }
}

/** How much each tick of an animation counts toward the work that is done only now and then. */
function weightOf({ isPressed, ticks }: Animation): number {
  return isPressed ? PRESSED_TICKS / ticks : 1;
}

function isAnyAlive({ words }: ParticleRing): boolean {
  for (let at = LIFE; at < words.length; at += PARTICLE_WORDS) if (words[at] !== 0) return true;
  return false;
}

import { emitBursts } from '@spillway/shared/particles/bursts';
import { moveParticles } from '@spillway/shared/particles/motion';
import { Occupancy } from '@spillway/shared/particles/occupancy';
import { LIFE, PARTICLE_WORDS, ParticleRing } from '@spillway/shared/particles/particle';
import { spray } from '@spillway/shared/particles/spray';
import { moveTracers } from '@spillway/shared/particles/tracers';
import type { Vec3 } from '@spillway/shared/vector';
import { Patch } from '@spillway/shared/water/backend';
import type { CpuWater } from '@spillway/shared/water/cpu-water';
import type { FlowSettings } from '@spillway/shared/water/settings';
import { END, grown, Slots } from '@spillway/shared/water/slots';
import type { Face } from '@spillway/shared/world/faces';
import { Grid, TILE_COLUMNS } from '@spillway/shared/world/grid';
import { TileCache } from '@spillway/shared/world/tile-cache';
import { measureDissipation } from './dissipation';
import type { Animation } from './engine';
import { Foam } from './foam';
import { type Round, RoundRobin } from './round-robin';
import { hashSandTile } from './sand-follower';
import { SandSurface } from './sand-surface';
import { DRYING_TICKS, ROW_WORDS, surfaceRows, texelOf, TEXTURE_WIDTH, updateTexels } from './surface';
import type { TileUpdate } from './texels';

/** Looking for spray costs more than a step of the water, so the spray of this many ticks is thrown at once. */
const SPRAY_EVERY_TICKS = 4;
/** Velocities and foam cost several times as much as levels, so they are worked out only this often. */
const CURRENT_EVERY_TICKS = 3;

/** What one animation has changed. The arrays are its own, so a worker can hand them over. */
export interface AnimationResult {
  /** The height of the whole surface texture. */
  height: number;
  /** The rows of the texture that changed, in rising order. */
  rows: Int32Array<ArrayBuffer>;
  /** The texels of those rows, one row after another. */
  texels: Float32Array<ArrayBuffer>;
  /** The same rows of the sand's texture, or null in a world with no sand. */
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
  private readonly foam: Foam;
  private readonly sandSurface: SandSurface;
  private readonly occupancy: Occupancy;
  private readonly tileFlags: Int32Array<ArrayBuffer>;
  private readonly ticksSinceChange: Float64Array;
  private readonly updatedVersions: Float64Array;
  private readonly sinceCurrent: { ticks: number; steps: number }[];
  private readonly roundRobin: RoundRobin;
  private readonly sandHashes: TileCache<number>;
  private pendingSpray = { ticks: 0, density: 0 };
  private ring = new ParticleRing(0);
  private tracers = new Int32Array(0);
  private texels = new Float32Array(0);

  constructor(size: Vec3, faces: readonly Face[], createWater: (slots: Slots) => CpuWater) {
    const grid = new Grid(size, faces);
    this.water = createWater(new Slots(grid));
    const { slots, versions } = this.water;
    this.sandHashes = new TileCache(versions, (tile) => hashSandTile(slots, this.water.sand, tile));
    this.foam = new Foam(this.water);
    this.sandSurface = new SandSurface(this.water);
    this.occupancy = new Occupancy(grid);
    this.tileFlags = new Int32Array(grid.tileCount);
    this.ticksSinceChange = new Float64Array(grid.tileCount);
    this.updatedVersions = new Float64Array(grid.tileCount);
    this.sinceCurrent = Array.from({ length: grid.tileCount }, () => ({ ticks: 0, steps: 0 }));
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
    return measureDissipation(this.water, tiles);
  }

  hashSand(): Int32Array {
    return Int32Array.from(this.sandHashes.all());
  }

  readSand(basins: Int32Array): Int32Array {
    return basins.map((basin) => this.water.sand[basin]);
  }

  animate(animation: Animation): AnimationResult {
    const height = surfaceRows(this.water.slots);
    const isChanged = new Uint8Array(height);
    if (this.texels.length !== height * ROW_WORDS) {
      const texels = new Float32Array(height * ROW_WORDS);
      texels.set(this.texels);
      this.texels = texels;
      isChanged.fill(1);
    }
    const round = this.roundRobin.next(animation.seen, animation.ticks);
    const flowing = this.updateSurface(round, animation.steps / animation.ticks, isChanged);
    const rows = Int32Array.from(isChanged.keys()).filter((row) => isChanged[row]);
    const texels = copyRows(this.texels, rows);
    const sandTexels = this.water.hasSand ? copyRows(this.sandSurface.texels, rows) : null;
    const particles = this.animateParticles(animation, flowing);
    const tracers = this.animateTracers(animation);
    return { height, rows, texels, sandTexels, particles, tracers, tileFlags: this.tileFlags.slice() };
  }

  /** Updates a round's texels and marks their rows. Returns the priority tiles that are wet and changed recently. */
  private updateSurface(
    { tiles, ticks, priorityCount }: Round,
    pace: number,
    isChanged: Uint8Array,
  ): number[] {
    const { water, tileFlags, ticksSinceChange, updatedVersions } = this;
    const updates: TileUpdate[] = [];
    tiles.forEach((tile, i) => {
      const hasChanged = updatedVersions[tile] !== water.versions.ofTile[tile];
      if (!hasChanged && ticksSinceChange[tile] >= DRYING_TICKS) return;
      updatedVersions[tile] = water.versions.ofTile[tile];
      ticksSinceChange[tile] = hasChanged ? 0 : ticksSinceChange[tile] + ticks[i];
      const steps = this.stepsForCurrent(tile, ticks[i], pace);
      updates.push({ tile, ticks: ticks[i], eases: i < priorityCount, steps });
      markRows(water.slots, tile, isChanged);
    });
    updateTexels(this.texels, this.foam, tileFlags, updates, water.hasSand ? this.sandSurface : null);
    return updates.filter(({ tile, eases }) => eases && (tileFlags[tile] & 1) !== 0).map(({ tile }) => tile);
  }

  /** Returns the water's ticks since a tile's velocities and foam were worked out, or null if they are not due yet. */
  private stepsForCurrent(tile: number, ticks: number, pace: number): number | null {
    const since = this.sinceCurrent[tile];
    since.steps += ticks * pace;
    if ((since.ticks += ticks) < CURRENT_EVERY_TICKS) return null;
    this.sinceCurrent[tile] = { ticks: 0, steps: 0 };
    return since.steps;
  }

  private animateParticles(
    { ticks, seed, sprayDensity, bursts, particleCount }: Animation,
    tiles: number[],
  ): AnimationResult['particles'] {
    const isNew = this.ring.count !== particleCount;
    if (isNew) this.ring = new ParticleRing(particleCount);
    const { ring, water, pendingSpray } = this;
    pendingSpray.density += sprayDensity;
    if ((pendingSpray.ticks += ticks) >= SPRAY_EVERY_TICKS) {
      if (pendingSpray.density > 0) spray(ring, water, seed, pendingSpray.density, tiles);
      this.pendingSpray = { ticks: 0, density: 0 };
    }
    emitBursts(ring, bursts);
    if (!isNew && !isAnyAlive(ring)) return null;
    for (let tick = 0; tick < ticks; tick++) moveParticles(ring.words, this.occupancy, water);
    return ring.words.slice();
  }

  private animateTracers({ steps, tracerCount, newTracers }: Animation): AnimationResult['tracers'] {
    if (tracerCount === 0) return null;
    this.tracers = grown(this.tracers, tracerCount * PARTICLE_WORDS);
    const tracers = this.tracers.subarray(0, tracerCount * PARTICLE_WORDS);
    for (const { first, words } of newTracers) tracers.set(words, first * PARTICLE_WORDS);
    if (steps > 0) moveTracers(tracers, this.water, steps);
    return tracers.slice();
  }
}

function copyRows(texels: Float32Array, rows: Int32Array): Float32Array<ArrayBuffer> {
  const copy = new Float32Array(rows.length * ROW_WORDS);
  rows.forEach((row, i) => copy.set(texels.subarray(row * ROW_WORDS, (row + 1) * ROW_WORDS), i * ROW_WORDS));
  return copy;
}

function markRows(slots: Slots, tile: number, isChanged: Uint8Array): void {
  const { shape, next } = slots;
  isChanged[tile] = 1;
  if (shape[slots.firstTile + tile] === 0) return;
  for (let column = tile * TILE_COLUMNS; column < (tile + 1) * TILE_COLUMNS; column++) {
    for (let basin = next[column]; basin !== END; basin = next[basin])
      isChanged[Math.floor(texelOf(slots, basin) / TEXTURE_WIDTH)] = 1;
  }
}

function isAnyAlive({ words }: ParticleRing): boolean {
  for (let at = LIFE; at < words.length; at += PARTICLE_WORDS) if (words[at] !== 0) return true;
  return false;
}

import { hashWords } from '../mix';
import { pack } from '../packing';
import type { Box, Vec3 } from '../vector';
import { Palette } from '../voxels/palette';
import { Voxels } from '../voxels/voxels';
import { Patch, type WaterBackend } from '../water/backend';
import { Basins } from '../water/basins';
import { CpuWater } from '../water/cpu-water';
import { restLevels } from '../water/gravity';
import type { Levels } from '../water/levels';
import { DEFAULT_SETTINGS, type Settings } from '../water/settings';
import type { Slots } from '../water/slots';
import { type Face, Grid } from './grid';

/** What a world is made as. None of it changes. */
export interface Charter {
  name: string;
  size: Vec3;
  faces: readonly Face[];
  /** For the record: a stored world holds its voxels, and never runs its generator again. */
  origin: { generator: string; version: number; seed: number };
  /** True metres, for display, where the terrain is a real place. */
  scale: { metresPerColumn: number; metresPerLayer: number; baseMetres: number } | null;
}

/** In 1/65536 voxel. The volume of the world's water is always start + added − taken. */
export interface Ledger {
  start: number;
  added: number;
  taken: number;
}

/** All of a world that is not in its tiles. */
export interface WorldHeader {
  charter: Charter;
  palette: number[];
  settings: Settings;
  ledger: Ledger;
  tick: number;
}

/** What a command does to the water. */
export interface Outcome {
  levels: Levels;
  /** The volume that it brings into the world; negative if it takes some out. */
  gained: number;
}

/** A world whose water can be read: the server's, or a script's. */
export type Simulation = World<CpuWater>;

export function createSimulation(charter: Charter): Simulation {
  return new World(charter, (slots) => new CpuWater(slots));
}

/** Voxels, the basins between them, and the water in those, on any back end. */
export class World<Water extends WaterBackend = WaterBackend> {
  readonly grid: Grid;
  readonly voxels: Voxels;
  readonly basins: Basins;
  readonly water: Water;
  /** The level that h_OQ is measured from in each column: its water's at the start, or else its ground's. */
  readonly startLevels: Int32Array;
  palette = new Palette();
  settings = DEFAULT_SETTINGS;
  ledger: Ledger = { start: 0, added: 0, taken: 0 };
  tick = 0;
  onVoxelsChanged?: (within: Box) => void;

  /** The world is all wall until its tiles are filled and their columns reshaped. */
  constructor(
    readonly charter: Charter,
    createWater: (slots: Slots) => Water,
  ) {
    this.grid = new Grid(charter.size, charter.faces);
    this.voxels = new Voxels(this.grid);
    this.basins = new Basins(this.grid);
    this.startLevels = new Int32Array(this.grid.columnCount);
    this.water = createWater(this.basins);
  }

  get header(): WorldHeader {
    const { charter, palette, settings, ledger, tick } = this;
    return { charter, palette: palette.entries, settings, ledger: { ...ledger }, tick };
  }

  restore({ palette, settings, ledger, tick }: WorldHeader): void {
    this.palette = new Palette(palette);
    this.ledger = { ...ledger };
    this.tick = tick;
    this.configure(settings);
  }

  configure(changes: Partial<Settings>): void {
    const before = this.settings;
    this.settings = { ...before, ...changes };
    const { slope } = this.settings;
    this.water.configure(this.settings);
    if (slope.some((value, axis) => value !== before.slope[axis])) {
      this.water.setRestLevels(restLevels(this.grid, slope));
    }
    const wake = new Patch();
    for (let slot = this.basins.firstTile; slot < this.basins.firstPair; slot++) wake.set(slot, 1);
    this.water.write(wake);
  }

  /** Finds the basins of columns whose voxels changed, and leaves them dry. */
  reshape(columns: readonly number[]): void {
    if (columns.length > 0) this.water.write(this.basins.reshape(columns, this.voxels));
  }

  settle({ levels, gained }: Outcome): void {
    if (!levels.isEmpty) this.water.write(levels.toPatch(this.basins));
    if (gained > 0) this.ledger.added += gained;
    else this.ledger.taken -= gained;
  }

  step(count: number): void {
    if (count > 0) this.water.step(count);
    this.tick += count;
  }

  /** For each tile, the hash of its voxels; and last, that of the palette and settings. */
  landHashes(): Uint32Array {
    return Uint32Array.from([
      ...this.voxels.hashes.all(),
      hashWords(pack([this.palette.entries, this.settings])),
    ]);
  }
}

export function worldHash(landHashes: ArrayLike<number>, waterHashes: ArrayLike<number>): number {
  return hashWords(waterHashes, hashWords(landHashes));
}

export function hashOf(world: Simulation): number {
  return worldHash(world.landHashes(), world.water.hashes.all());
}

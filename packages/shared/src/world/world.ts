import { History } from '../edits/history';
import type { Changes } from '../edits/places';
import { type Hull, launch } from '../fixtures/boats';
import { listFeeds, mayChangeFeeds } from '../fixtures/feeds';
import type { Boat, Fixture, FixtureChange } from '../fixtures/fixture';
import { beginRun, type Logbook, openLogbook } from '../fixtures/gauges';
import { keepWatch } from '../fixtures/watch';
import { hashWords } from '../mix';
import { pack, unpack } from '../packing';
import type { Box, Vec3 } from '../vector';
import { Palette } from '../voxels/palette';
import { Voxels } from '../voxels/voxels';
import { Patch, type WaterBackend } from '../water/backend';
import { Basins } from '../water/basins';
import type { CpuWater } from '../water/cpu-water';
import { SimdWater } from '../water/simd-water';
import { type Gravity, gravityOf } from '../water/gravity';
import type { Levels } from '../water/levels';
import { DEFAULT_SETTINGS, type Settings } from '../water/settings';
import type { Slots } from '../water/slots';
import { isRaging, type Storm, stormAfter } from '../water/storm';
import { type Face, Grid } from './grid';
import { enter, keepExact, type Ledger } from './ledger';
import type { Planet } from './planet';
import { type Space, spaceOf } from './space';

/** What a world is made as. None of it changes. */
export interface Charter {
  name: string;
  size: Vec3;
  faces: readonly Face[];
  /** For the record: a stored world holds its voxels, and never runs its generator again. */
  origin: { generator: string; version: number; seed: number };
  /** True metres, for display, where the terrain is a real place. */
  scale: { metresPerColumn: number; metresPerLayer: number; baseMetres: number } | null;
  /** A flat world has none. A planet has six faces, and a scale. */
  planet?: Planet;
}

/** All of a world that is not in its tiles. */
export interface WorldHeader {
  charter: Charter;
  palette: number[];
  /** The palette's sealed voxel values, if it has any. */
  sealed?: number[];
  settings: Settings;
  /** What Play goes back to. It is outside the settings, as the water does not depend on it. A file has none. */
  playSpeed?: number;
  ledger: Ledger;
  tick: number;
  storm: Storm | null;
  fixtures: [id: string, Fixture][];
  fleet: [id: string, Hull][];
  /** Left out where the receiver has them already. */
  logbooks?: [id: string, Logbook][];
}

/** What a command does to the water. */
export interface Outcome {
  levels: Levels;
  /** The volume that it brings into the world; negative if it takes some out. */
  gained: number;
  /** What it wrote, where a replica would need the history to work that out. */
  changes?: Changes;
}

/** A world whose water can be read: the server's, or a script's. */
export type Simulation = World<CpuWater>;

export function createSimulation(charter: Charter): Simulation {
  return new WatchedWorld(charter, (slots) => new SimdWater(slots));
}

/** Voxels, the basins between them, and the water in those, on any back end. */
export class World<Water extends WaterBackend = WaterBackend> {
  readonly grid: Grid;
  readonly voxels: Voxels;
  readonly basins: Basins;
  readonly water: Water;
  readonly gravity: Gravity;
  readonly space: Space;
  /** The level that h_OQ is measured from in each column: its water's at the start, or else its ground's. */
  readonly startLevels: Int32Array;
  /** Who wrote what, where commands are performed. A replica's stays empty. */
  readonly history = new History();
  palette = new Palette();
  settings = DEFAULT_SETTINGS;
  /** The latest speed that was not a pause. */
  playSpeed = DEFAULT_SETTINGS.speed;
  ledger: Ledger = { start: 0, added: 0, taken: 0 };
  tick = 0;
  /** The latest, which may be over. */
  storm: Storm | null = null;
  /** A fixture is replaced whole, and so is this map. */
  fixtures: ReadonlyMap<string, Fixture> = new Map();
  /** What the boats and gauges have come to. Neither acts on the water, and neither is hashed. */
  fleet = new Map<string, Hull>();
  logbooks = new Map<string, Logbook>();
  /** Whether a boat moved in the last step. */
  sailing = false;
  onVoxelsChanged?: (within: Box) => void;
  private feedsAreStale = false;

  /** The world is all wall until its tiles are filled and their columns reshaped. */
  constructor(
    readonly charter: Charter,
    createWater: (slots: Slots) => Water,
  ) {
    this.grid = new Grid(charter.size, charter.faces);
    this.gravity = gravityOf(charter, this.grid);
    this.space = spaceOf(charter, this.grid);
    this.voxels = new Voxels(this.grid);
    this.basins = new Basins(this.grid);
    this.startLevels = new Int32Array(this.grid.columnCount);
    this.water = createWater(this.basins);
  }

  get header(): WorldHeader {
    const { charter, palette, settings, playSpeed, ledger, tick, storm, fixtures, fleet, logbooks } = this;
    const changing = copyOf({ ledger, fleet: [...fleet], logbooks: [...logbooks] });
    const sealed = palette.sealed.size > 0 && { sealed: [...palette.sealed] };
    return {
      charter,
      palette: palette.entries,
      ...sealed,
      settings,
      playSpeed,
      tick,
      storm,
      fixtures: [...fixtures],
      ...changing,
    };
  }

  /** In 1/65536 voxel a tick, with the storm's. */
  get rain(): number {
    const { settings, storm, tick } = this;
    return settings.rain + (isRaging(storm, tick) ? storm.rain : 0);
  }

  /** Whether a step would change nothing that anyone could see. */
  isAtRest(this: Simulation): boolean {
    const { water, sailing, storm, tick } = this;
    return (
      water.asleep &&
      !sailing &&
      !isRaging(storm, tick) &&
      this.gravity.nextChange(this.settings, tick) === Infinity
    );
  }

  restore({ palette, sealed, settings, playSpeed, tick, storm, fixtures, ...changing }: WorldHeader): void {
    const { ledger, fleet, logbooks } = copyOf({
      ledger: changing.ledger,
      fleet: changing.fleet,
      logbooks: changing.logbooks ?? null,
    });
    this.palette = new Palette(palette, new Set(sealed));
    this.ledger = ledger;
    this.tick = tick;
    this.storm = storm;
    this.fixtures = new Map(fixtures);
    this.fleet = new Map(fleet);
    const gauges = fixtures.filter(([, { kind }]) => kind === 'gauge');
    this.logbooks = new Map(logbooks ?? gauges.map(([id]) => [id, this.logbooks.get(id) ?? openLogbook()]));
    this.playSpeed = playSpeed ?? DEFAULT_SETTINGS.speed;
    this.configure(settings);
  }

  configure(changes: Partial<Settings>): void {
    this.settings = { ...this.settings, ...changes };
    this.playSpeed = this.settings.speed || this.playSpeed;
    this.water.configure({ ...this.settings, rain: this.rain });
    const rest = this.gravity.changedLevels(this.settings, this.tick);
    if (rest) this.water.setRestLevels(rest);
    this.wake(Array.from({ length: this.grid.tileCount }, (_, tile) => tile));
  }

  changeFixture([id, saved]: FixtureChange): void {
    const [before, fixture] = [this.fixtures.get(id), saved?.fixture];
    if (before && !fixture)
      this.history.keep(id, { fixture: before, hull: this.fleet.get(id), logbook: this.logbooks.get(id) });
    const fixtures = new Map(this.fixtures);
    this.fixtures = fixtures;
    if (fixture) fixtures.set(id, fixture);
    else for (const map of [fixtures, this.fleet, this.logbooks]) map.delete(id);
    // A change of course hands on the very same `at`, and leaves the boat where it is.
    if (fixture?.kind === 'boat' && fixture.at !== (before as Boat | undefined)?.at)
      this.fleet.set(id, saved?.hull ?? launch(fixture.at));
    if (fixture?.kind === 'gauge' && !before) this.logbooks.set(id, saved?.logbook ?? openLogbook());
    // Feeds run in any step, whichever tile is awake for it.
    this.wake([0]);
  }

  beginStorm(rain: number, ticks: number): void {
    this.storm = stormAfter(this.storm, this.tick, rain, ticks);
    if (ticks > 0) for (const log of this.logbooks.values()) beginRun(log, this.tick);
    this.configure({});
  }

  /** Finds the basins of columns whose voxels changed, and leaves them dry. */
  reshape(columns: readonly number[]): void {
    if (columns.length === 0) return;
    this.water.write(this.basins.reshape(columns, this.voxels));
    this.feedsAreStale ||= mayChangeFeeds(this, columns);
  }

  settle({ levels, gained }: Outcome): void {
    if (!levels.isEmpty) this.water.write(levels.toPatch(this.basins));
    enter(this.ledger, gained);
  }

  step(count: number): void {
    const { ledger } = this;
    for (const end = this.tick + count; this.tick < end;) {
      if (this.feedsAreStale) this.water.setFeeds(listFeeds(this));
      this.feedsAreStale = false;
      const stormEnd = isRaging(this.storm, this.tick) ? this.storm.end : Infinity;
      const change = Math.min(stormEnd, this.gravity.nextChange(this.settings, this.tick));
      const steps = Math.min(end, change) - this.tick;
      this.water.step(steps, ledger);
      this.tick += steps;
      if (this.tick === change) this.configure({});
    }
    keepExact(ledger);
  }

  /** For each tile, the hash of its voxels; and last, that of all else that the water depends on. */
  landHashes(): Uint32Array {
    return Uint32Array.from([
      ...this.voxels.hashes.all(),
      hashWords(pack([this.palette.entries, this.settings, this.storm, [...this.fixtures]])),
    ]);
  }

  private wake(tiles: readonly number[]): void {
    const patch = new Patch();
    for (const tile of tiles) patch.set(this.basins.firstTile + tile, 1);
    this.water.write(patch);
    this.feedsAreStale = true;
  }
}

/** A world that moves its own boats and reads its own gauges. A replica is told of both. */
class WatchedWorld extends World<CpuWater> {
  override step(count: number): void {
    if (count > 0) this.sailing = false;
    if (this.fleet.size + this.logbooks.size === 0) return super.step(count);
    for (let i = 0; i < count; i++) {
      super.step(1);
      this.sailing = keepWatch(this);
    }
  }
}

function copyOf<Value>(value: Value): Value {
  return unpack(pack(value)) as Value;
}

export function worldHash(landHashes: ArrayLike<number>, waterHashes: ArrayLike<number>): number {
  return hashWords(waterHashes, hashWords(landHashes));
}

export function hashOf(world: Simulation): number {
  return worldHash(world.landHashes(), world.water.hashes.all());
}

import type { Challenge } from '../challenges/challenge';
import type { BreakCommand } from '../damage/cells';
import { History } from '../edits/history/history';
import type { Changes } from '../edits/history/targets';
import { listFeeds, mayChangeFeeds } from '../fixtures/feeds';
import { type Fixture, type FixtureChange, type Fixtures, fixturesAfter } from '../fixtures/fixture';
import { isOpenGate } from '../fixtures/gate';
import { haveGatesWork, type MoveGatesCommand } from '../fixtures/gate-motion';
import { Plumbing } from '../fixtures/machines/plumbing';
import { FixtureStates, type StoredStates } from '../fixtures/states';
import { hashWords } from '../mix';
import { pack } from '../packing';
import { runToEnd, type Task } from '../task';
import type { Box } from '../vector';
import { Palette } from '../voxels/palette';
import { Voxels } from '../voxels/voxels';
import { Patch, type WaterBackend } from '../water/backend';
import { Basins } from '../water/basins';
import type { CpuWater } from '../water/cpu-water';
import { type Gravity, gravityOf } from '../water/gravity/gravity';
import type { Levels } from '../water/levels';
import { DEFAULT_SETTINGS, type Settings } from '../water/settings';
import type { Slots } from '../water/slots';
import {
  isStormActive,
  type NewStorm,
  nextStormChange,
  type Storm,
  stormAfter,
  stormRainAt,
} from '../water/storm';
import { Grid } from './grid';
import { addToLedger, beginBalance, type Ledger, rebaseLedger } from './ledger';
import { isRealPlace, ruleScaleOf } from './scale';
import { type Space, spaceOf } from './space';
import type { WorldSpec } from './spec';

/** All of a world that is not in its tiles. */
export interface WorldHeader extends StoredStates {
  /** The world's spec, under the name that it is stored and sent by. */
  charter: WorldSpec;
  palette: number[];
  /** The palette's sealed voxel values, if it has any. */
  sealed?: number[];
  settings: Settings;
  /** The speed that Play resumes. It is outside the settings, as the water does not depend on it. A file has none. */
  playSpeed?: number;
  /** See `World.openedAt`. The water does not depend on it, and a file has none. */
  openedAt?: [id: string, tick: number][];
  /** See `World.suspects`. A file has none. */
  suspects?: number[];
  ledger: Ledger;
  /** The same count of sand. A world that has never had any lacks it. */
  sandLedger?: Ledger;
  tick: number;
  storm: Storm | null;
  fixtures: [id: string, Fixture][];
  challenge?: Challenge;
}

/** A whole world at one moment, with the bytes of each tile. */
export interface Scene {
  header: WorldHeader;
  land: Uint8Array[];
  water: Uint8Array[];
}

/** What a challenge goes back to: its start and, from Release until Retry, the building with the start's water. */
export interface Scenes {
  start: Scene;
  built?: Scene;
}

/** What a command does to the water and the sand. */
export interface Outcome {
  levels: Levels;
  /** The volume that the command brings into the world; negative if it takes some out. */
  gained: number;
  /** Likewise its sand. */
  sandGained?: number;
  /** What the command wrote, where a replica would need the history to work that out. */
  changes?: Changes;
}

/** Is told when a step breaks voxels, just before and just after they go. */
export interface DamageListener {
  before(): Task<void>;
  after(command: BreakCommand, outcome: Outcome): void;
}

/** A world whose water can be read: the server's, or a script's. */
export type Simulation = World<CpuWater>;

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
  /** The bed of each column when the world was made, which cut and fill is measured from. See `start-bed.ts`. */
  readonly startBeds: Int32Array;
  /** Records who wrote what, for undo. Only a world that applies commands fills it, so a replica's stays empty. */
  history = new History();
  palette = new Palette();
  settings = DEFAULT_SETTINGS;
  /** The latest speed that was not a pause. */
  playSpeed = DEFAULT_SETTINGS.speed;
  ledger: Ledger = { start: 0, added: 0, taken: 0 };
  sandLedger: Ledger = { start: 0, added: 0, taken: 0 };
  tick = 0;
  /** The latest storm, which may be over. */
  storm: Storm | null = null;
  /** A fixture is replaced whole, and so is this map. */
  fixtures: Fixtures = new Map();
  /** The tick at which each open gate was opened, by its id. A dam break is timed from it. */
  openedAt = new Map<string, number>();
  readonly states = new FixtureStates();
  readonly plumbing = new Plumbing();
  /** The cells of breakable voxels that may have lost their support, and wait for a search. A replica does not read it. */
  suspects: number[] = [];
  challenge: Challenge | null = null;
  /** A replica has none, as it is sent a snapshot at each change of scene. */
  scenes: Scenes | null = null;
  damageListener?: DamageListener;
  onGatesMoved?: (command: MoveGatesCommand, outcome: Outcome) => void;
  onVoxelsChanged?: (within: Box) => void;
  private feedsAreStale = false;

  /** The world is all wall until its tiles are filled and their columns reshaped. */
  constructor(
    readonly spec: WorldSpec,
    createWater: (slots: Slots) => Water,
  ) {
    this.grid = new Grid(spec.size, spec.faces);
    this.gravity = gravityOf(spec, this.grid);
    this.space = spaceOf(spec, this.grid);
    this.voxels = new Voxels(this.grid);
    this.basins = new Basins(this.grid);
    this.startLevels = new Int32Array(this.grid.columnCount);
    this.startBeds = new Int32Array(this.grid.columnCount);
    this.water = createWater(this.basins);
    if (isRealPlace(spec)) this.water.configure({ ...this.settings, scale: ruleScaleOf(spec) });
  }

  get header(): WorldHeader {
    const { spec, palette, settings, playSpeed, ledger, sandLedger, tick, storm, fixtures } = this;
    const sealed = palette.sealed.size > 0 && { sealed: [...palette.sealed] };
    return {
      charter: spec,
      palette: palette.entries,
      ...sealed,
      settings,
      playSpeed,
      ...(this.openedAt.size > 0 && { openedAt: [...this.openedAt] }),
      ...(this.suspects.length > 0 && { suspects: [...this.suspects] }),
      tick,
      storm,
      fixtures: [...fixtures],
      ledger: { ...ledger },
      ...(sandLedger.start + sandLedger.added > 0 && { sandLedger: { ...sandLedger } }),
      ...this.states.stored(),
      ...(this.challenge && { challenge: this.challenge }),
    };
  }

  /** The rain now, with that of any storm, in 1/65536 voxel a tick. */
  get rain(): number {
    const { settings, storm, tick } = this;
    return settings.rain + stormRainAt(storm, tick);
  }

  /** Whether a challenge holds the water still, as it does before and after a run. No tick passes then. */
  get isHeld(): boolean {
    return this.challenge !== null && this.challenge.phase !== 'running';
  }

  /** Whether a step would change nothing that anyone could see. */
  isAtRest(this: Simulation): boolean {
    const { water, states, storm, tick } = this;
    if (this.challenge) return this.isHeld;
    return (
      water.asleep &&
      !states.areMoving &&
      (this.suspects.length === 0 || this.settings.erosion === 0) &&
      !isStormActive(storm, tick) &&
      this.gravity.nextChange(this.settings, tick) === Infinity &&
      !haveGatesWork(this)
    );
  }

  restore(header: WorldHeader): void {
    const { palette, sealed, settings, playSpeed, ledger, tick, storm, fixtures } = header;
    const before = this.palette;
    this.palette = new Palette(palette, new Set(sealed));
    if (before.changesKindIn(this.palette) || this.palette.changesKindIn(before)) this.updateKinds();
    this.playSpeed = playSpeed ?? DEFAULT_SETTINGS.speed;
    this.openedAt = new Map(header.openedAt);
    this.suspects = [...(header.suspects ?? [])];
    this.ledger = { ...ledger };
    this.sandLedger = { start: 0, added: 0, taken: 0, ...header.sandLedger };
    this.tick = tick;
    this.storm = storm;
    this.challenge = header.challenge ?? null;
    this.fixtures = new Map(fixtures);
    this.states.restore(header, this.fixtures);
    // A header has only the settings that its version knew.
    this.configure({ ...DEFAULT_SETTINGS, ...settings });
  }

  configure(changes: Partial<Settings>): void {
    this.settings = { ...this.settings, ...changes };
    this.playSpeed = this.settings.speed || this.playSpeed;
    this.water.configure({ ...this.settings, rain: this.rain, scale: ruleScaleOf(this.spec) });
    const rest = this.gravity.changedLevels(this.settings, this.tick);
    if (rest) this.water.setRestLevels(rest);
    const turns = this.gravity.changedTurns(this.settings);
    if (turns) this.water.setCoriolis(turns);
    this.wake(Array.from({ length: this.grid.tileCount }, (_, tile) => tile));
  }

  changeFixture(change: FixtureChange): void {
    const [id, after] = change;
    const before = this.fixtures.get(id);
    if (before && !after) this.history.keep(id, { fixture: before, state: this.states.get(id, before) });
    this.fixtures = fixturesAfter(this.fixtures, [change]);
    this.states.change(id, before, after);
    if (!isOpenGate(after?.fixture)) this.openedAt.delete(id);
    else if (before && !isOpenGate(before)) this.openedAt.set(id, this.tick);
    // Feeds run in any step, whichever tile is awake for it.
    this.wake([0]);
  }

  beginStorm(storm: NewStorm): void {
    this.storm = stormAfter(this.storm, this.tick, storm);
    if (this.storm && storm.ticks > 0) {
      this.states.beginStorm(this.storm, this.spec);
      if (isRealPlace(this.spec)) beginBalance(this.ledger);
    }
    this.configure({});
  }

  reshape(columns: readonly number[]): void {
    runToEnd(this.reshapeTask(columns));
  }

  /** Finds the basins of columns whose voxels changed, and leaves them with no water or sand. */
  *reshapeTask(columns: readonly number[]): Task<void> {
    if (columns.length === 0) return;
    this.water.write(yield* this.basins.reshapeTask(columns, this.voxels, this.palette));
    this.feedsAreStale ||= mayChangeFeeds(this, columns);
    this.plumbing.isStale = true;
  }

  /** Gives the basins of some columns, or of all, the kinds of the voxels under them. Their water flows on. */
  updateKinds(columns: Iterable<number> = this.startLevels.keys()): void {
    const patch = this.basins.updateKinds(columns, this.voxels, this.palette);
    if (patch.slots.length > 0) this.water.write(patch);
  }

  settle(outcome: Outcome): void {
    runToEnd(this.settleTask(outcome));
  }

  *settleTask({ levels, gained, sandGained = 0 }: Outcome): Task<void> {
    if (!levels.isEmpty) this.water.write(yield* levels.toPatchTask(this.basins));
    addToLedger(this.ledger, gained);
    addToLedger(this.sandLedger, sandGained);
  }

  step(count: number): void {
    for (const steps of this.batchesOf(count))
      this.water.step(steps, this.tick, this.ledger, this.sandLedger);
  }

  /** Does what `step` does. Nothing else may read or change the world until the task has ended. */
  *stepTask(this: Simulation, count: number): Task<void> {
    for (const steps of this.batchesOf(count))
      yield* this.water.stepTask(steps, this.tick, this.ledger, this.sandLedger);
  }

  /** Returns the hash of each tile's voxels, and then one hash of all else that the water depends on. */
  landHashes(): Uint32Array {
    return Uint32Array.from([
      ...this.voxels.hashes.all(),
      hashWords(pack([this.palette.entries, this.settings, this.storm, [...this.fixtures]])),
    ]);
  }

  /** Passes `count` ticks, and yields each number of steps that the water must take with its sources unchanged. */
  private *batchesOf(count: number): Generator<number, void, void> {
    for (const end = this.tick + count; this.tick < end;) {
      if (this.feedsAreStale) this.water.setFeeds(listFeeds(this));
      this.feedsAreStale = false;
      // Pipes run in any step, whichever tile is awake for it.
      if (this.plumbing.update(this)) this.markDirty([0]);
      const change = Math.min(
        nextStormChange(this.storm, this.tick),
        this.gravity.nextChange(this.settings, this.tick),
      );
      const steps = Math.min(end, change, this.plumbing.nextChange(this.tick)) - this.tick;
      yield steps;
      this.tick += steps;
      if (this.tick === change) this.configure({});
    }
    rebaseLedger(this.ledger);
    rebaseLedger(this.sandLedger);
  }

  private wake(tiles: readonly number[]): void {
    this.markDirty(tiles);
    this.feedsAreStale = this.plumbing.isStale = true;
  }

  private markDirty(tiles: readonly number[]): void {
    const patch = new Patch();
    for (const tile of tiles) patch.set(this.basins.firstTile + tile, 1);
    this.water.write(patch);
  }
}

export function worldHash(landHashes: ArrayLike<number>, waterHashes: ArrayLike<number>): number {
  return hashWords(waterHashes, hashWords(landHashes));
}

export function hashOf(world: Simulation): number {
  return worldHash(world.landHashes(), world.water.hashes.all());
}

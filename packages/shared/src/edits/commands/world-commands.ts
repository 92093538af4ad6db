/** The commands that act on a world's water as a whole. */
import { LIMITS } from '../../limits';
import { Refusal } from '../../refusal';
import { taskOf } from '../../task';
import { Levels } from '../../water/levels';
import { completed, type Settings, type SettingsChanges } from '../../water/settings';
import { MAX_STORM_TICKS, type NewStorm, whyNoStorm, whyTooLittle } from '../../water/storm';
import { isTimeOfDay } from '../../world/time-of-day';
import type { World } from '../../world/world';
import { COLUMN_COST, type CommandSpec, unbounded } from '../command-spec';

export interface ConfigureCommand {
  tool: 'configure';
  settings: SettingsChanges;
}

/** Rain on top of the weather, for some ticks from now. With 0 ticks it ends the storm under way. */
export interface StormCommand extends NewStorm {
  tool: 'storm';
}

/** Begins a flood's record with no storm, or ends the record under way. It changes nothing in the world. */
export interface RecordFloodCommand {
  tool: 'recordFlood';
  on: boolean;
}

/** Takes all the water out. */
export interface DryCommand {
  tool: 'dry';
}

/** Asks the server for steps on top of its speed, which is how a paused world moves. */
export interface StepCommand {
  tool: 'step';
  count: number;
}

/** Each of these commands but `step` visits every tile, so it costs as much as the world has columns. */
const COMMON = {
  right: 'configure',
  bounds: unbounded,
  cost: ({ grid }: World) => grid.columnCount,
  wire: 'map',
} as const;

function settingsAfter({ gravity, settings, tick }: World, command: ConfigureCommand): Partial<Settings> {
  return gravity.amend(settings, completed(settings, command.settings, tick), tick);
}

function setsOnlyTimeOfDay({ settings }: ConfigureCommand): boolean {
  const names = Object.keys(settings);
  return names.length > 0 && names.every(isTimeOfDay);
}

export const configure: CommandSpec<ConfigureCommand> = {
  ...COMMON,
  schema: ({ settings }) => ({ settings }),
  cost: (world, command) => (setsOnlyTimeOfDay(command) ? COLUMN_COST : COMMON.cost(world)),
  apply: {
    check: settingsAfter,
    commit(world, command) {
      const after = settingsAfter(world, command);
      // The water does not depend on the time of day, so it is not told, and no tile wakes.
      if (setsOnlyTimeOfDay(command)) world.settings = { ...world.settings, ...after };
      else world.configure(after);
    },
  },
};

export const storm: CommandSpec<StormCommand> = {
  ...COMMON,
  schema: ({ integerIn, rain, stormTable }) => ({
    rain,
    ticks: integerIn([0, MAX_STORM_TICKS]),
    table: stormTable.exactOptional(),
  }),
  apply: {
    check({ spec }, command) {
      const objection = whyNoStorm(spec, command) ?? whyTooLittle(spec, command);
      if (objection) throw new Refusal(objection);
    },
    commit: (world, command) => world.beginStorm(command),
  },
};

export const recordFlood: CommandSpec<RecordFloodCommand> = {
  ...COMMON,
  schema: ({ boolean }) => ({ on: boolean }),
  // Only a `FloodHistory` acts on it.
  apply: {},
};

export const dry: CommandSpec<DryCommand> = {
  ...COMMON,
  schema: () => ({}),
  apply: {
    planWater: ({ water }) => taskOf(() => ({ levels: new Levels(), gained: 0 - water.volume() })),
    commit: ({ water }) => water.dry(),
  },
};

export const step: CommandSpec<StepCommand> = {
  ...COMMON,
  schema: ({ integerIn }) => ({ count: integerIn([1, LIMITS.stepsAtOnce]) }),
  cost: () => COLUMN_COST,
  // The authority takes the steps, over the frames that follow.
  apply: {},
};

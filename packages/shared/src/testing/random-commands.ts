/** Seeded commands for property tests. They use only exact arithmetic, so every engine gets the same. */
import type { BrushEdit, Command } from '../edits/command';
import type { FixtureCommand } from '../edits/commands/fixture-commands';
import { TERRAIN_TOOLS, type TerrainEdit } from '../edits/commands/ground';
import { pickUp, setDown } from '../edits/commands/picking-up';
import { type HistoryDepth, SOLE_AUTHOR } from '../edits/history/history';
import { editContextOf } from '../edits/history/targets';
import { touches } from '../edits/shapes/footprint';
import type { Shape } from '../edits/shapes/shapes';
import { COURSES } from '../fixtures/boat';
import { type Fixture, FIXTURE_KINDS, type FixtureChanges, fixturesOf } from '../fixtures/fixture';
import { layersOf } from '../fixtures/gate';
import { LIMITS } from '../limits';
import { Refusal } from '../refusal';
import { BINDINGS } from '../sand/layer';
import type { Vec3 } from '../vector';
import { combine, flipAlong, turnAbout, UPRIGHT } from '../voxels/model';
import { SPARE } from '../voxels/palette';
import { bodyOf } from '../water/gravity/gravity';
import { type Body, overflowUnder } from '../water/gravity/planet-gravity';
import { type GravitySettings, METRICS, SETTING_RANGES } from '../water/settings';
import { EDGES, SIDE_NAMES } from '../water/world-sides';
import { ONE } from '../water/units';
import type { Grid } from '../world/grid';
import type { World } from '../world/world';
import {
  anyOf,
  type Random,
  randomCell,
  randomInteger,
  randomPaint,
  randomPath,
  randomShape,
  randomStamp,
  randomTerrainEdit,
} from './random-edits';

interface CommandKind {
  /** How often this kind is chosen, relative to the others. */
  weight: number;
  make(random: Random, world: World, player: string): Command;
}

function randomShapeIn(random: Random, grid: Grid): Shape {
  const shape = randomShape(random, grid.size);
  return touches(grid, shape) ? shape : randomShapeIn(random, grid);
}

function brush(tool: BrushEdit['tool'], weight: number): CommandKind {
  return {
    weight,
    make(random, { grid }) {
      const shape = randomShapeIn(random, grid);
      return tool === 'add' || tool === 'paint' ? { tool, shape, ...randomPaint(random) } : { tool, shape };
    },
  };
}

function terrain(tool: TerrainEdit['tool']): CommandKind {
  return { weight: 1, make: (random, { grid }) => randomTerrainEdit(random, grid.size, tool) };
}

/** A disc for a sand command, and a height in it. Heights are in 1/16 voxel, which travel exactly. */
function randomDisc(random: Random, { grid }: World): [disc: { at: Vec3; radius: number }, level: number] {
  return [
    { at: randomCell(random, grid.size), radius: 9 * random() },
    randomInteger(random, 0, 16 * grid.size[1]) / 16,
  ];
}

function throughHistory(tool: keyof HistoryDepth, weight: number): CommandKind {
  return {
    weight,
    make: (random, world, player) =>
      world.history.depthOf(player)[tool] > 0 ? { tool } : randomCommand(random, world, player),
  };
}

function randomGravity(random: Random, body: Body): GravitySettings {
  const within = (name: keyof typeof SETTING_RANGES): number =>
    SETTING_RANGES[name][0] + random() * (SETTING_RANGES[name][1] - SETTING_RANGES[name][0]);
  const settings: GravitySettings = {
    day: anyOf(random, [0, randomInteger(random, 40_000, 200_000)]),
    axisLatitude: within('axisLatitude'),
    axisLongitude: within('axisLongitude'),
    bulge: within('bulge'),
    moonMass: anyOf(random, [0, 50 * random()]),
    moonDistance: 3 + 20 * random(),
    moonOrbit: anyOf(random, [0, randomInteger(random, 1, 60)]),
    moonLatitude: within('moonLatitude'),
    moonLongitude: within('moonLongitude'),
    metric: anyOf(random, METRICS),
  };
  return overflowUnder(body, settings) ? randomGravity(random, body) : settings;
}

function randomConfigure(random: Random, { grid, spec }: World): Command {
  const body = bodyOf(spec);
  const within = (name: keyof typeof SETTING_RANGES): number => {
    const [low, high] = SETTING_RANGES[name];
    // Overflow hides at the ends of a range.
    if (random() < 0.3) return random() < 0.5 ? low : high;
    return randomInteger(random, low, high);
  };
  const slope = random() < 0.3 ? ([0, 0] as const) : ([within('slope'), within('slope')] as const);
  return {
    tool: 'configure',
    settings: {
      fluidity: within('fluidity'),
      threshold: within('threshold'),
      inertia: within('inertia'),
      roughness: anyOf(random, [null, null, 0, 0.03, 1]),
      erosion: anyOf(random, [0, 1, 1, 8]),
      rain: anyOf(random, [0, 0, 0, within('rain'), 3 * random()]),
      evaporation: anyOf(random, [0, 0, 0, within('evaporation'), random()]),
      soak: anyOf(random, [0, 0, null, 1000]),
      ...(body
        ? randomGravity(random, body)
        : {
            slope,
            edges: anyOf(random, EDGES),
            sides: Object.fromEntries(
              SIDE_NAMES.map((side) => [side, anyOf(random, [null, null, null, ...EDGES])]),
            ),
            seaLevel: randomInteger(random, 0, grid.size[1] * ONE),
            tide: { range: random() < 0.5 ? 0 : within('tideRange'), period: within('tidePeriod') },
            swell: { height: random() < 0.5 ? 0 : within('swellHeight'), period: within('swellPeriod') },
          }),
    },
  };
}

export function randomFixture(random: Random, { grid }: World): Fixture {
  const at = randomCell(random, grid.size);
  const [left, near] = grid.cornerOf(grid.faceAt(at[0], at[2]));
  const end = [left + grid.faceSize[0], grid.size[1], near + grid.faceSize[1]];
  const [x, y, z] = at.map((value, axis) => Math.min(value + randomInteger(random, 0, 9), end[axis] - 1));
  const box = [at, [x, y, random() < 0.5 ? z : at[2]]] as const;
  const rate = random() < 0.1 ? 2000 : 40 * random();
  const to: Vec3 = [(at[0] + 5) % grid.size[0], y, z];
  return anyOf<Fixture>(random, [
    { kind: 'spring', at, rate, ...(random() < 0.5 && { sand: rate / 20 }) },
    { kind: 'sink', at, rate },
    { kind: 'gate', box, height: randomInteger(random, 0, layersOf({ box })) },
    { kind: 'boat', at, course: 'drift' },
    { kind: 'gauge', at, reach: randomInteger(random, 0, 40) },
    { kind: 'fountain', at, mode: 'follow', bounce: 0.5, speed: 20, lean: 10, heading: 90, rate },
    random() < 0.5 ? { kind: 'pump', at, to, rate, wheel: null } : { kind: 'valve', at, to, rate },
  ]);
}

function randomChanges(random: Random, fixture: Fixture, { grid }: World): FixtureChanges {
  if (fixture.kind === 'gate') return { height: randomInteger(random, 0, layersOf(fixture)) };
  if (random() < 0.3) return { at: randomCell(random, grid.size) };
  if (fixture.kind === 'boat')
    return { course: anyOf(random, Object.keys(COURSES) as (keyof typeof COURSES)[]) };
  return 'rate' in fixture ? { rate: 40 * random() } : {};
}

/**
 * Makes commands for fixtures. It places a fixture if there is none, and dismantles one before any limit is
 * reached.
 */
function onFixture(tool: FixtureCommand['tool'], weight: number): CommandKind {
  return {
    weight,
    make(random, world) {
      const { size } = world.fixtures;
      const isCrowded = size >= FIXTURE_KINDS.gauge.limit;
      if (size === 0 || (tool === 'place' && !isCrowded)) {
        return {
          tool: 'place',
          id: `f${randomInteger(random, 0, 0xfffffff)}`,
          fixture: randomFixture(random, world),
        };
      }
      const [id, fixture] = anyOf(random, [...world.fixtures]);
      return tool === 'adjust'
        ? { tool, id, changes: randomChanges(random, fixture, world) }
        : { tool: 'dismantle', id };
    },
  };
}

/** Returns a move of the voxels in a small box, or null if the box is empty or the voxels would leave the world. */
export function randomMove(random: Random, world: World): Command | null {
  const context = editContextOf(world);
  const [x, y, z] = randomCell(random, [6, 6, 6]);
  const turns = [0, 1, 2].map(() => anyOf(random, [UPRIGHT, turnAbout(0), turnAbout(1), flipAlong(0)]));
  try {
    const move = pickUp(context, randomCell(random, world.grid.size), [x + 1, y + 1, z + 1]);
    const to = random() < 0.5 ? move.at : randomCell(random, world.grid.size);
    return setDown(context, { ...move, orientation: turns.reduce(combine), to }).command;
  } catch (error) {
    if (error instanceof Refusal) return null;
    throw error;
  }
}

/** Wraps a kind that is not always possible. When `make` returns null, another command is made. */
function whenPossible(weight: number, make: (random: Random, world: World) => Command | null): CommandKind {
  return {
    weight,
    make: (random, world, player) => make(random, world) ?? randomCommand(random, world, player),
  };
}

type ServersOwn = 'break' | 'moveGates';
type OfChallenges = 'release' | 'retry' | 'setChallenge' | 'endChallenge';

/** A new kind of command does not compile until it has a line here. */
const COMMAND_KINDS: Record<
  Exclude<Command['tool'], 'step' | 'takeBack' | 'recordFlood' | ServersOwn | OfChallenges>,
  CommandKind
> = {
  add: brush('add', 4),
  remove: brush('remove', 5),
  paint: brush('paint', 1),
  raise: terrain('raise'),
  lower: terrain('lower'),
  flatten: terrain('flatten'),
  smooth: terrain('smooth'),
  sand: {
    weight: 3,
    make: (random, world) => ({
      tool: 'sand',
      ...randomDisc(random, world)[0],
      amount: randomInteger(random, -48, 96) / 16,
      ...(random() < 0.5 && { binding: anyOf(random, BINDINGS) }),
    }),
  },
  shapeSand: {
    weight: 1,
    make(random, world) {
      const [disc, level] = randomDisc(random, world);
      const amount = randomInteger(random, 0, 48) / 16;
      return { tool: 'shapeSand', ...disc, how: anyOf(random, TERRAIN_TOOLS), amount, level };
    },
  },
  sandTower: {
    weight: 1,
    make(random, world) {
      const [disc, level] = randomDisc(random, world);
      return { tool: 'sandTower', ...disc, level };
    },
  },
  fill: {
    weight: 1,
    make: (random, { grid }) => ({ tool: 'fill', at: randomCell(random, grid.size), ...randomPaint(random) }),
  },
  stamp: { weight: 2, make: (random, { grid }) => randomStamp(random, grid) },
  recolor: {
    weight: 1,
    make: (random, world, player) =>
      world.palette.entries.length > 0
        ? {
            tool: 'recolor',
            voxel: randomInteger(random, 1, world.palette.entries.length),
            ...randomPaint(random),
          }
        : randomCommand(random, world, player),
  },
  move: whenPossible(4, randomMove),
  path: whenPossible(1, (random, { grid }) => (grid.globe ? null : randomPath(random, grid.size))),
  replaceColor: whenPossible(1, (random, { palette }) => {
    const used = palette.entries.filter((entry) => !(entry & SPARE));
    return used.length > 0
      ? { tool: 'replaceColor', from: anyOf(random, used), ...randomPaint(random) }
      : null;
  }),
  cancel: { weight: 1, make: () => ({ tool: 'cancel' }) },
  undo: throughHistory('undo', 5),
  // A redo is possible only between an undo and the next stroke.
  redo: throughHistory('redo', 10),
  pour: brush('pour', 4),
  drain: brush('drain', 2),
  flood: brush('flood', 2),
  rain: {
    weight: 2,
    make: (random, { grid }) => ({
      tool: 'rain',
      at: randomCell(random, grid.size),
      radius: 20 * random(),
      depth: random(),
    }),
  },
  place: onFixture('place', 5),
  adjust: onFixture('adjust', 4),
  dismantle: onFixture('dismantle', 1),
  addFixture: whenPossible(2, (random, world) =>
    world.fixtures.size < FIXTURE_KINDS.gauge.limit
      ? { tool: 'addFixture', fixture: randomFixture(random, world) }
      : null,
  ),
  removeFixture: whenPossible(1, (random, { fixtures }) =>
    fixtures.size > 0 ? { tool: 'removeFixture', id: anyOf(random, [...fixtures.keys()]) } : null,
  ),
  setGate: whenPossible(2, (random, { fixtures }) => {
    const gates = fixturesOf(fixtures, 'gate');
    if (gates.length === 0) return null;
    const [id, gate] = anyOf(random, gates);
    return { tool: 'setGate', id, height: randomInteger(random, 0, layersOf(gate)) };
  }),
  configure: { weight: 3, make: randomConfigure },
  dry: {
    weight: 1,
    make: (random, world, player) =>
      random() < 0.3 ? { tool: 'dry' } : randomCommand(random, world, player),
  },
  screed: whenPossible(1, (random, { grid }) =>
    !grid.globe && grid.columnCount <= LIMITS.screedColumns && random() < 0.3
      ? { tool: 'screed', slope: randomInteger(random, 1, 6) / 100 }
      : null,
  ),
  storm: {
    weight: 1,
    make: (random) => ({
      tool: 'storm',
      rain: randomInteger(random, ...SETTING_RANGES.rain),
      ticks: Math.max(0, randomInteger(random, -20, 100)),
    }),
  },
};

export const RANDOM_TOOLS = Object.keys(COMMAND_KINDS);

/**
 * Returns any command but `step` and `takeBack`. It never changes the speed, and the world accepts it from
 * this player now.
 */
export function randomCommand(random: Random, world: World, player = SOLE_AUTHOR.player): Command {
  const kinds = Object.values(COMMAND_KINDS).flatMap((kind) =>
    new Array<CommandKind>(kind.weight).fill(kind),
  );
  return kinds[randomInteger(random, 0, kinds.length - 1)].make(random, world, player);
}

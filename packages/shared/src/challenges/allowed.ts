/** Which commands a challenge lets through, and where. A page reads this to offer only what will work. */
import type { Command } from '../edits/command';
import { boundsOf, enclose } from '../edits/shapes/shapes';
import { type Fixture, specOf } from '../fixtures/fixture';
import { LIMITS } from '../limits';
import type { Box } from '../vector';
import { isTimeOfDay } from '../world/time-of-day';
import { type Challenge, type ChallengeRules, isChallengeCommand, type Work } from './challenge';
import { specOfGoal } from './goals/goals';

type Tool = Command['tool'];

const ON_VOXELS: readonly Work[] = ['build', 'dig'];
const ON_SAND: readonly Work[] = ['sand', 'scoop', 'packed', 'grass'];

/**
 * The commands that build, each with the work of which one kind must have a price. A command that is not here is
 * refused. What one that is here would leave behind is then priced, so a tool needs no rule of its own.
 */
const BUILDING_TOOLS: Partial<Record<Tool, readonly Work[] | 'fixtures' | 'always'>> = {
  add: ON_VOXELS,
  remove: ON_VOXELS,
  raise: ON_VOXELS,
  lower: ON_VOXELS,
  flatten: ON_VOXELS,
  smooth: ON_VOXELS,
  stamp: ON_VOXELS,
  move: ON_VOXELS,
  path: ON_VOXELS,
  sand: ON_SAND,
  shapeSand: ON_SAND,
  sandTower: ['packed'],
  place: 'fixtures',
  adjust: 'fixtures',
  dismantle: 'fixtures',
  addFixture: 'fixtures',
  removeFixture: 'fixtures',
  setGate: 'fixtures',
  undo: 'always',
  redo: 'always',
  cancel: 'always',
  takeBack: 'always',
};

/** Whether players can build with a command in a challenge. */
export function allowsTool({ prices, adjustable = [] }: ChallengeRules, tool: Tool): boolean {
  const needs = BUILDING_TOOLS[tool] ?? [];
  if (needs === 'fixtures') return Object.keys(prices.fixtures ?? {}).length + adjustable.length > 0;
  return needs === 'always' || needs.some((work) => prices[work] !== undefined);
}

/** Whether a command only sets the pace, the time of day or the phase, so that it cannot change a result. */
export function isControl(command: Command): boolean {
  if (command.tool === 'configure')
    return Object.keys(command.settings).every((name) => name === 'speed' || isTimeOfDay(name));
  return command.tool === 'step' || isChallengeCommand(command);
}

/** Why a challenge refuses a command whatever it would change, or null. */
export function whyNotAllowed({ rules, phase }: Challenge, command: Command): string | null {
  if (isControl(command)) return null;
  if (command.tool === 'configure')
    return 'A challenge sets its own water. Only the speed and the time of day can change.';
  if (!allowsTool(rules, command.tool)) return `This challenge does not allow that tool (${command.tool}).`;
  return phase === 'building' ? null : 'Nothing can be built after Release. Press Retry to build again.';
}

/** The cells that a fixture takes up. */
export function boxOf(fixture: Fixture): Box {
  return enclose(specOf(fixture).cells(fixture));
}

/** Every region in which nothing may change. `given` are the fixtures that the challenge began with. */
export function protectedBoxes({ protect, goals }: ChallengeRules, given: Iterable<Fixture> = []): Box[] {
  const ofGoals = goals
    .flatMap((goal) => (specOfGoal(goal).protectsBoxes ? specOfGoal(goal).boxes(goal) : []))
    .map(([[x, y, z], high]): Box => [[x, y - 1, z], high]);
  const ofFixtures = [...given].flatMap((fixture): Box[] => {
    if (fixture.kind === 'gate') return [fixture.box];
    if (fixture.kind !== 'spring' && fixture.kind !== 'sink') return [];
    // A buried spring comes up on top of what buried it, so its columns are protected up to the sky.
    const [low, high] = boundsOf(specOf(fixture).feeds?.area(fixture) ?? { box: boxOf(fixture) });
    return [
      [
        [low[0], 0, low[2]],
        [high[0], LIMITS.maxSize[1], high[2]],
      ],
    ];
  });
  return [...protect, ...ofGoals, ...ofFixtures];
}

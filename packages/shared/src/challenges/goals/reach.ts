import { isInGateway } from '../../fixtures/boat';
import { fixturesOf } from '../../fixtures/fixture';
import { type Box, clamp, type Vec3 } from '../../vector';
import { capitalized, formatSeconds, type GoalSpec, type GoalView, NEVER } from './goal-spec';

/** A region that a boat must get to. */
export interface ReachGoal {
  kind: 'reach';
  name: string;
  box: Box;
  /** The id of the boat. */
  boat: string;
}

/** What a boat that has not arrived is doing, as the verdict tells it. */
const PLIGHTS = ['was still under way', 'was stuck at a gate', 'ran aground', 'was missing'];
const [UNDER_WAY, AT_GATE, AGROUND, MISSING] = PLIGHTS.keys();
/** A boat that makes less than this many columns in a tick is held up. */
const HEADWAY = 0.01;

function sight(
  world: GoalView,
  { box, boat }: ReachGoal,
): { columns: number; plight: number; isThere: boolean } {
  const { grid, states, fixtures } = world;
  const state = states.of('boat').get(boat);
  if (!state) return { columns: 0, plight: MISSING, isThere: false };
  const cell = state.position.map(Math.floor);
  const nearest = cell.map((at, axis) => clamp(at, box[0][axis], box[1][axis]));
  const [dx, dz] = grid.chartAround(grid.columnAt(nearest[0], nearest[2]))(grid.columnAt(cell[0], cell[2]));
  return {
    columns: Math.round(Math.sqrt(dx * dx + dz * dz)),
    plight: isUnderWay(state.velocity) ? UNDER_WAY : isAtGate(fixtures, state.position) ? AT_GATE : AGROUND,
    isThere: String(cell) === String(nearest),
  };
}

function isUnderWay([alongX, , alongZ]: Vec3): boolean {
  return Math.abs(alongX) + Math.abs(alongZ) > HEADWAY;
}

function isAtGate(fixtures: GoalView['fixtures'], [x, y, z]: Vec3): boolean {
  return fixturesOf(fixtures, 'gate').some(
    ([, { box, height }]) => height > 0 && isInGateway(box, [x, Math.max(y, box[0][1]), z], 1),
  );
}

/** The score is the tick of the arrival, the columns left to go, those at the start, and the boat's plight. */
export const reach: GoalSpec<ReachGoal> = {
  schema: (s) => ({ name: s.label, box: s.box, boat: s.id }),
  boxes: ({ box }) => [box],
  protectsBoxes: true,
  start(goal, world) {
    const { columns, plight } = sight(world, goal);
    return [NEVER, columns, columns, plight];
  },

  sample(goal, score, world, ticks) {
    const [arrivedAt, , atStart] = score;
    if (arrivedAt !== NEVER) return [...score];
    const { columns, plight, isThere } = sight(world, goal);
    return [isThere ? ticks : NEVER, columns, atStart, plight];
  },

  isSecured: (_, [arrivedAt]) => arrivedAt !== NEVER,

  report({ name, box, boat }, [arrivedAt, columns, atStart, plight], { metresPerColumn }) {
    const [who, isMet] = [capitalized(boat), arrivedAt !== NEVER];
    const distance = `${Math.round(columns * metresPerColumn)} m from ${name}`;
    const [isMissing, failure] = [plight === MISSING, `${who} ${PLIGHTS[plight]}`];
    return {
      isMet,
      text: isMet ? `${who} has reached ${name}` : isMissing ? `${who} is missing` : `${who}: ${distance}`,
      share: isMet ? 1 : isMissing ? 0 : clamp(1 - columns / Math.max(atStart, 1), 0, 1),
      why: isMet
        ? `${who} reached ${name} after ${formatSeconds(arrivedAt)}.`
        : `${failure}${isMissing ? '' : `, ${distance}`}.`,
      places: [{ name, box, isMet }],
    };
  },
};

/** The tools with which an owner marks a challenge's regions in the world. */
import type { ChallengeRules } from '@spillway/shared/challenges/challenge';
import type { DryGoal } from '@spillway/shared/challenges/goals/dry';
import { columnsUnder } from '@spillway/shared/challenges/goals/goal-spec';
import { enclose } from '@spillway/shared/edits/shapes/shapes';
import { LIMITS } from '@spillway/shared/limits';
import { Refusal } from '@spillway/shared/refusal';
import { bedSpanOf } from '@spillway/shared/sand/layer';
import { type Box, clamp, type Vec3 } from '@spillway/shared/vector';
import { lowestLayerOf } from '@spillway/shared/water/slots';
import type { World } from '@spillway/shared/world/world';
import { Droplets, House, type LucideIcon, Shield, Shovel } from 'lucide-preact';
import { ZONE_COLORS } from '../render/overlays/zones';
import type { Aim, Tool, ToolContext } from '../tools/tool';

/** A goal's region reaches this many layers over its highest ground. */
const HEADROOM = 2;
const NOTCH = { radius: 5, depth: 3 };

interface Mark {
  label: string;
  help: string;
  icon: LucideIcon;
  tint: string;
  /** Whether it is a spot and not a rectangle. */
  isSpot?: true;
  /** Returns the rules with a mark added. `box` holds the ground of the marked columns. */
  add(rules: ChallengeRules, box: Box, top: number): ChallengeRules;
}

function checkRoom(marks: readonly unknown[], limit: number, what: string): void {
  if (marks.length >= limit) throw new Refusal(`A challenge has at most ${limit} ${what}.`);
}

/** The first of "place 1", "place 2" and so on that is not taken. */
function freeName(noun: string, taken: readonly object[]): string {
  const names = taken.map((each) => 'name' in each && each.name);
  for (let number = 1; ; number++) if (!names.includes(`${noun} ${number}`)) return `${noun} ${number}`;
}

export const MARKS = {
  dry: {
    label: 'Keep dry',
    help: 'Drag across the ground round a place that must stay dry.',
    icon: House,
    tint: ZONE_COLORS.dry,
    add(rules, box) {
      const old = rules.goals.find((goal) => goal.kind === 'dry');
      const { places, ...rest }: DryGoal = old ?? { kind: 'dry', noun: 'places', places: [] };
      checkRoom(places, LIMITS.challenge.places, 'places to keep dry');
      if (!old) checkRoom(rules.goals, LIMITS.challenge.goals, 'goals');
      const goal = { ...rest, places: [...places, { name: freeName('place', places), box }] };
      return { ...rules, goals: [goal, ...rules.goals.filter((each) => each !== old)] };
    },
  },
  wet: {
    label: 'Get wet',
    help: 'Drag across the ground where water must stand when the time is up.',
    icon: Droplets,
    tint: ZONE_COLORS.wet,
    add(rules, box) {
      checkRoom(rules.goals, LIMITS.challenge.goals, 'goals');
      const name = freeName('pond', rules.goals);
      return { ...rules, goals: [...rules.goals, { kind: 'wet', name, box, depth: 0.3, when: 'end' }] };
    },
  },
  protect: {
    label: 'Protect',
    help: 'Drag across ground where nobody may dig or build.',
    icon: Shield,
    tint: ZONE_COLORS.protected,
    add(rules, [low, high], top) {
      checkRoom(rules.protect, LIMITS.challenge.regions, 'protected regions');
      return {
        ...rules,
        protect: [
          ...rules.protect,
          [
            [low[0], 0, low[2]],
            [high[0], top, high[2]],
          ],
        ],
      };
    },
  },
  notch: {
    label: 'Notch',
    help: 'Click a bank of sand. Release cuts a notch there.',
    icon: Shovel,
    tint: ZONE_COLORS.failed,
    isSpot: true,
    add(rules, [at]) {
      const { scoops = [] } = rules.release;
      checkRoom(scoops, LIMITS.challenge.actions, 'notches');
      return { ...rules, release: { ...rules.release, scoops: [...scoops, { at, ...NOTCH }] } };
    },
  },
} satisfies Record<string, Mark>;

export type MarkName = keyof typeof MARKS;

/** The box round the ground of a rectangle of columns, with room for water over it. */
function groundBox(world: World, corners: Vec3[]): Box {
  const [low, high] = enclose(corners);
  const top = world.grid.size[1] - 1;
  let [lowest, highest] = [top, 0];
  for (const column of columnsUnder(world.grid, [low, high])) {
    const layer = lowestLayerOf(bedSpanOf(world, column));
    [lowest, highest] = [Math.min(lowest, layer), Math.max(highest, layer)];
  }
  return [
    [low[0], lowest, low[2]],
    [high[0], Math.min(top, highest + HEADROOM), high[2]],
  ];
}

/** `change` is given the function that adds the mark, which throws a Refusal if there is no room for it. */
export function markingTool(
  name: MarkName,
  change: (edit: (rules: ChallengeRules) => ChallengeRules) => void,
): Tool {
  const mark: Mark = MARKS[name];
  const { label, help, icon, tint } = mark;
  const cellOf = ({ size }: ToolContext, { air }: Aim): Vec3 => [
    clamp(air[0], 0, size[0] - 1),
    air[1],
    clamp(air[2], 0, size[2] - 1),
  ];
  return {
    ...{ label, help, icon, tint },
    hover: (_, { air }) => ({
      outlines: [mark.isSpot ? { sphere: air, radius: NOTCH.radius, flat: true } : { box: [air, air] }],
    }),
    press(tools, first) {
      const { grid } = tools.voxels;
      const from = cellOf(tools, first);
      let to = from;
      const box = (): Box =>
        tools.game.view ? groundBox(tools.game.view.world, [from, to]) : enclose([from, to]);
      return {
        move(aim) {
          const cell = aim && !mark.isSpot && cellOf(tools, aim);
          // A box of cells cannot cross the seam between two faces of a planet.
          if (cell && grid.faceAt(cell[0], cell[2]) === grid.faceAt(from[0], from[2])) to = cell;
        },
        preview: () => ({ outlines: [{ box: box() }] }),
        end: () => change((rules) => mark.add(rules, box(), tools.size[1] - 1)),
      };
    },
  };
}

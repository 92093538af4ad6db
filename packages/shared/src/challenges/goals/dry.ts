import { LIMITS } from '../../limits';
import type { Box } from '../../vector';
import { DEPTH_STEPS, depthsIn, formatDepth } from './depth';
import { capitalized, formatSeconds, type GoalSpec, NEVER } from './goal-spec';

/** Places that must stay dry for the whole run. */
export interface DryGoal {
  kind: 'dry';
  /** What the places are, in the plural, such as "houses". */
  noun: string;
  /** A name is as it would stand in the middle of a sentence, such as "the mill". */
  places: { name: string; box: Box }[];
  /** How many must stay dry; all by default. */
  need?: number;
  /** A place is flooded once any of its columns is deeper than this, in voxels; 0.1 by default. */
  depth?: number;
}

/** The score holds two numbers for each place: the tick at which it flooded, and its greatest depth since. */
export const dry: GoalSpec<DryGoal> = {
  schema: (s) => ({
    noun: s.label,
    places: s
      .listOf(s.object({ name: s.label, box: s.box }), LIMITS.challenge.places)
      .refine((places) => places.length > 0, 'mark at least one place'),
    need: s.integerIn([1, LIMITS.challenge.places]).exactOptional(),
    depth: s.numberIn([0, 256]).exactOptional(),
  }),
  boxes: ({ places }) => places.map(({ box }) => box),
  protectsBoxes: true,
  start: ({ places }) => places.flatMap(() => [NEVER, 0]),

  sample: ({ places, depth: allowed = 0.1 }, score, world, ticks) =>
    places.flatMap(({ box }, i) => {
      const [floodedAt, peak] = score.slice(2 * i);
      const depth = depthsIn(world, box).reduce((a, b) => Math.max(a, b));
      if (depth <= allowed) return [floodedAt, peak];
      return [floodedAt === NEVER ? ticks : floodedAt, Math.max(peak, Math.round(depth * DEPTH_STEPS))];
    }),

  report({ noun, places, need = places.length }, score, scale) {
    const all = places.map((place, i) => ({ ...place, floodedAt: score[2 * i], peak: score[2 * i + 1] }));
    const flooded = all.filter((each) => each.floodedAt !== NEVER).sort((a, b) => a.floodedAt - b.floodedAt);
    const [first, dryCount] = [flooded.at(0), all.length - flooded.length];
    const only = all.length === 1 && capitalized(all[0].name);
    const tally = `${dryCount} of ${all.length} ${noun}`;
    const loss =
      first &&
      `${capitalized(first.name)} flooded after ${formatSeconds(first.floodedAt)}, ` +
        `${formatDepth(first.peak, scale)} deep.`;
    return {
      isMet: dryCount >= Math.min(need, all.length),
      text: only ? `${only} is ${first ? 'flooded' : 'dry'}` : `${tally} dry`,
      share: dryCount / all.length,
      why: loss
        ? `${loss}${only ? '' : ` ${tally} stayed dry.`}`
        : `${only || `All ${all.length} ${noun}`} stayed dry.`,
      places: all.map(({ name, box, floodedAt }) => ({ name, box, isMet: floodedAt === NEVER })),
    };
  },
};

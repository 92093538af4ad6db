/** The weir and the jump. `q` is the spring's discharge for each metre of width, and `start` the section's position. */
import { BED, JUMP, WEIR } from '@spillway/shared/terrain/generators/flume-plan';
import { conjugateDepth, criticalDepth, subcriticalDepth, weirHead } from '@spillway/shared/water/theory';
import type { Profile, Sample } from '../profile';
import { type Comparison, withoutTheory } from './comparison';

/** A flow counts as steady where its discharge is within this share of the spring's. */
const STEADY = 0.05;
/** The head is read this many columns before the weir, where the surface has not begun to drop. */
const APPROACH = 10;
/** The grid spreads a jump over some columns, so its depths are read this many before and after its middle. */
const [BEFORE_JUMP, AFTER_JUMP] = [3, 5];

const SETTLING = 'The flow is still settling. The theory is for steady flow.';

function isSteady(samples: readonly Sample[], q: number): boolean {
  return samples.every(({ stream }) => Math.abs((stream?.along ?? 0) - q) < STEADY * q);
}

export function compareWeir({ samples, gravity }: Profile, q: number, start: number): Comparison {
  const [from, to] = [WEIR.from - start, WEIR.to - start];
  const [critical, head] = [criticalDepth(q, gravity), weirHead(q, gravity)];
  if ((samples[samples.length - 1].stream?.surface ?? 0) > WEIR.crest + critical)
    return withoutTheory('No theory: the water behind the weir has risen, and drowns it.');
  const pool = BED + subcriticalDepth(q, WEIR.crest + head - BED, gravity);
  const [approach, onCrest] = [samples[from - APPROACH], samples[(from + to) >> 1]];
  // The coefficient is the discharge under a head of 1, which follows gravity.
  const coefficient = (q / head ** 1.5).toFixed(2);
  return {
    note: isSteady([samples[0], approach, onCrest], q) ? 'The flow is critical on the crest.' : SETTLING,
    curves: [
      {
        name: `Surface, from q = ${coefficient} H^1.5`,
        heights: samples.map((_, i) => (i < from ? pool : null)),
      },
      {
        name: 'Critical depth',
        heights: samples.map((_, i) => (i >= from && i < to ? WEIR.crest + critical : null)),
      },
    ],
    figures: [
      {
        name: 'Head over the crest',
        measured: Math.max(0, (approach.stream?.energy ?? 0) - WEIR.crest),
        theory: head,
      },
      { name: 'Depth on the crest', measured: onCrest.stream?.depth ?? 0, theory: critical },
    ],
  };
}

/** The depth that the fast flow would jump to is drawn along the apron. The jump stands where the tailwater meets it. */
export function compareJump({ samples, gravity }: Profile, q: number, start: number): Comparison {
  const [apron, gate] = [JUMP.chute.to - start, JUMP.gateAt - start];
  const critical = criticalDepth(q, gravity);
  const depths = samples.map(({ stream }) => stream?.depth ?? 0);
  const jump = depths.findIndex((depth, i) => i >= apron && depth > critical);
  const [before, after] = [jump - BEFORE_JUMP, jump + AFTER_JUMP];
  const criticalCurve = {
    name: 'Critical depth',
    heights: samples.map(({ followed }, i) => (i < gate ? followed.floor + critical : null)),
  };
  const isSweptOut = jump < 0 || after >= gate;
  const lastFast = isSweptOut ? gate - BEFORE_JUMP - AFTER_JUMP : before;
  const conjugateAt = (i: number): number => conjugateDepth(depths[Math.min(i, lastFast)], q, gravity);
  const isOnApron = lastFast >= apron;
  const hasFastFlow = isOnApron && isSteady([samples[apron], samples[lastFast]], q);
  const curves = [
    {
      name: 'Conjugate depth (Bélanger)',
      heights: samples.map((_, i) => (hasFastFlow && i >= apron && i < gate ? BED + conjugateAt(i) : null)),
    },
    criticalCurve,
  ];
  const only = (note: string): Comparison => ({ note, curves, figures: [] });
  if (!isOnApron)
    return only(
      'The jump is on the chute, and the formula needs a level bed. Lower the tail gate, or raise the discharge.',
    );
  if (!hasFastFlow) return only(SETTLING);
  if (isSweptOut) return only('The jump is swept out. Raise the tail gate, or lower the discharge.');
  const froude = (samples[before].stream?.froude ?? 0).toFixed(1);
  return {
    note: isSteady([samples[after]], q)
      ? `The water jumps from a depth of ${depths[before].toFixed(2)} m, at a Froude number of ${froude}.`
      : 'The jump is still moving. The theory is for one that stands.',
    curves,
    figures: [{ name: 'Depth after the jump', measured: depths[after], theory: conjugateAt(before) }],
  };
}

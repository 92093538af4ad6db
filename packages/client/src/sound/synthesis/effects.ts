/** The sounds of single events. Each ends within its clip, since a clip would carry the rest round to its start. */
import { Clip } from './clip';

/** Each effect is made this many times with other random numbers, so that a long stroke does not sound mechanical. */
export const TAKES = 3;

/** An effect of level 1 has the energy of a steady sound of this root mean square that lasts this many seconds. */
const [USUAL_RMS, USUAL_SECONDS] = [0.1, 0.15];

interface Effect {
  seconds: number;
  level: number;
  fill(clip: Clip): void;
}

/** The first modes of a bar that is free at both ends, as multiples of the lowest. */
const BAR_MODES = [1, 2.76, 5.4];

/** Adds a blow on a bar of wood or metal. Higher modes are weaker, and die sooner. */
function knock(clip: Clip, start: number, hertz: number, decay: number, gain: number): void {
  BAR_MODES.forEach((ratio, i) => clip.ring(start, hertz * ratio, decay / (1 + i), gain / (1 + i)));
}

/** Adds grains or splinters that break one after another, most of them early. */
function crackle(clip: Clip, count: number, seconds: number, hertz: number, gain: number): void {
  for (let i = 0; i < count; i++) {
    const share = clip.random() ** 2;
    const band = { hertz: hertz * clip.between(0.5, 2), q: 2, gain: gain * (1 - share) * clip.random() };
    clip.burst(share * seconds, 0.015, band);
  }
}

/** Adds a slap on water, and then the bubbles of the drops that fall back. `size` is 1 for a body. */
function splash(clip: Clip, size: number): void {
  clip.burst(0, 0.15 + 0.4 * size, { hertz: [2400, 1100], q: 0.6, gain: 0.35 }, 0.06);
  clip.bubble(0.04, 7 + 9 * size, 0.7 * size);
  const crowd = { count: 30 + 130 * size, radii: [0.8, 4 + 3 * size], slope: 1.8, gain: 0.9 } as const;
  clip.bubbles(crowd, () => 0.02 + (0.2 + 0.4 * size) * clip.random() ** 1.5);
}

/** Adds wood that sticks and slips: a train of blows that speeds up. */
function creak(clip: Clip, start: number, seconds: number, hertz: number, gain: number): void {
  for (let time = 0; time < seconds; time += clip.between(0.9, 1.1) / (35 + (50 * time) / seconds))
    knock(clip, start + time, hertz, 0.006, gain * Math.sin((Math.PI * time) / seconds));
}

/** Adds two soft notes, one after the other. */
function notes(clip: Clip, first: number, second: number): void {
  clip.ring(0, first, 0.03, 1);
  clip.ring(0.08, second, 0.04, 1);
}

const EFFECTS = {
  dig: {
    seconds: 0.3,
    level: 1,
    fill(clip) {
      clip.ring(0, 130, 0.03, 0.45, -0.06);
      clip.burst(0, 0.16, { hertz: [900, 450], q: 0.8, gain: 0.4 });
      crackle(clip, 30, 0.22, 1900, 0.6);
    },
  },
  build: {
    seconds: 0.2,
    level: 0.9,
    fill(clip) {
      knock(clip, 0, clip.between(300, 340), 0.022, 1);
      clip.burst(0, 0.02, { hertz: 1800, q: 1, gain: 0.3 });
    },
  },
  paint: {
    seconds: 0.2,
    level: 0.45,
    fill: (clip) => clip.burst(0, 0.2, { hertz: [1800, 4200], q: 1.6, gain: 1 }, 0.35),
  },
  raise: {
    seconds: 0.35,
    level: 1,
    fill(clip) {
      clip.burst(0, 0.35, { hertz: [130, 520], q: 3, gain: 1 }, 0.55);
      crackle(clip, 12, 0.3, 1200, 0.4);
    },
  },
  lower: {
    seconds: 0.35,
    level: 1,
    fill(clip) {
      clip.burst(0, 0.35, { hertz: [340, 80], q: 3, gain: 1 }, 0.15);
      crackle(clip, 12, 0.3, 800, 0.4);
    },
  },
  flatten: {
    seconds: 0.25,
    level: 0.9,
    fill(clip) {
      for (const start of [0, 0.09]) {
        clip.ring(start, 190, 0.016, 1, -0.05);
        clip.burst(start, 0.07, { hertz: 550, q: 1, gain: 0.5 });
      }
    },
  },
  smooth: {
    seconds: 0.3,
    level: 0.55,
    fill: (clip) => clip.burst(0, 0.3, { hertz: [1100, 700], q: 1.2, gain: 1 }, 0.45),
  },
  sand: {
    seconds: 0.4,
    level: 0.45,
    fill(clip) {
      clip.burst(0, 0.4, { hertz: 6000, q: 1, gain: 0.4 }, 0.2);
      crackle(clip, 90, 0.35, 4500, 0.7);
    },
  },
  pour: {
    seconds: 0.55,
    level: 0.9,
    fill(clip) {
      clip.bubbles({ count: 45, radii: [1.5, 8], slope: 1.3, gain: 1 }, () => clip.between(0, 0.25));
      clip.burst(0, 0.3, { hertz: 1500, q: 0.7, gain: 0.08 }, 0.2);
    },
  },
  drain: {
    seconds: 0.8,
    level: 0.9,
    fill(clip) {
      for (let i = 0; i < 3; i++) clip.bubble(0.09 * i, clip.between(10, 12) + 2.5 * i, 1, 0.25);
      clip.burst(0, 0.35, { hertz: [1400, 500], q: 4, gain: 0.12 }, 0.3);
    },
  },
  shower: {
    seconds: 0.5,
    level: 0.55,
    fill(clip) {
      clip.bubbles({ count: 50, radii: [0.6, 1.8], slope: 2, gain: 1 }, () => clip.between(0, 0.42));
      clip.burst(0, 0.5, { hertz: 3000, q: 0.8, gain: 0.08 }, 0.4);
    },
  },
  drip: { seconds: 0.15, level: 0.4, fill: (clip) => clip.bubble(0, clip.between(2.8, 3.6), 1, 0.2) },
  place: {
    seconds: 0.25,
    level: 0.7,
    fill(clip) {
      knock(clip, 0, 620, 0.008, 0.6);
      knock(clip, 0.06, 930, 0.018, 1);
    },
  },
  dismantle: {
    seconds: 0.25,
    level: 0.7,
    fill(clip) {
      knock(clip, 0, 800, 0.008, 1);
      knock(clip, 0.07, 560, 0.008, 0.8);
      knock(clip, 0.13, 370, 0.016, 0.8);
    },
  },
  ratchet: {
    seconds: 0.2,
    level: 0.4,
    fill(clip) {
      for (let i = 0; i < 4; i++) knock(clip, 0.04 * i, clip.between(1400, 1500), 0.004, 1);
    },
  },
  undo: { seconds: 0.4, level: 0.5, fill: (clip) => notes(clip, 659, 440) },
  redo: { seconds: 0.4, level: 0.5, fill: (clip) => notes(clip, 659, 988) },
  ping: { seconds: 1, level: 0.9, fill: (clip) => knock(clip, 0, 1175, 0.14, 1) },
  /** Fibres tear, the beam snaps and rings, and splinters follow. */
  crack: {
    seconds: 0.7,
    level: 2,
    fill(clip) {
      creak(clip, 0, 0.12, clip.between(380, 480), 0.4);
      clip.burst(0.12, 0.06, { hertz: 2200, q: 0.6, gain: 0.8 });
      knock(clip, 0.12, clip.between(150, 200), 0.05, 0.8);
      for (let i = 0; i < 16; i++) {
        const share = clip.random() ** 2;
        knock(clip, 0.13 + 0.45 * share, clip.between(500, 1700), 0.006, 0.7 * (1 - share));
      }
    },
  },
  paddle: {
    seconds: 0.45,
    level: 0.8,
    fill(clip) {
      knock(clip, 0, 140, 0.025, 0.7);
      splash(clip, 0.15);
    },
  },
  creak: { seconds: 0.6, level: 0.6, fill: (clip) => creak(clip, 0, 0.5, clip.between(260, 320), 1) },
  /** A heel, and then a sole. */
  step: {
    seconds: 0.16,
    level: 0.35,
    fill(clip) {
      clip.ring(0, 110, 0.014, 0.45);
      clip.burst(0, 0.05, { hertz: 1300, q: 0.7, gain: 0.12 }, 0.15);
      clip.burst(0.06, 0.1, { hertz: 1800, q: 0.7, gain: 0.16 }, 0.25);
    },
  },
  thud: {
    seconds: 0.3,
    level: 1,
    fill(clip) {
      clip.ring(0, 80, 0.035, 1, -0.04);
      clip.burst(0, 0.14, { hertz: [700, 300], q: 0.7, gain: 0.35 });
    },
  },
  wade: { seconds: 0.55, level: 0.55, fill: (clip) => splash(clip, 0.3) },
  splash: { seconds: 0.95, level: 1.7, fill: (clip) => splash(clip, 1) },
} satisfies Record<string, Effect>;

export type EffectName = keyof typeof EFFECTS;
export const EFFECT_NAMES = Object.keys(EFFECTS) as EffectName[];

export function synthesizeEffect(name: EffectName, take: number): Float32Array<ArrayBuffer> {
  const effect: Effect = EFFECTS[name];
  const clip = new Clip(effect.seconds, 100 + TAKES * EFFECT_NAMES.indexOf(name) + take);
  effect.fill(clip);
  return clip.normalized(USUAL_RMS * effect.level, USUAL_SECONDS);
}

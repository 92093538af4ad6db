/** The sounds that go on and on. Nearly all that one hears of water is the ringing of the bubbles that it traps. */
import { Clip } from './clip';

const SECONDS = 8;

interface Loop {
  /** The root mean square. The ear is less sensitive to low sounds, so these differ to make all about as loud. */
  level: number;
  fill(clip: Clip): void;
}

/** Returns a source of times that gather round random moments, since water traps air in gulps. */
function inGulps(clip: Clip, perSecond: number, seconds: number): () => number {
  const count = perSecond * clip.seconds;
  const gulps = Array.from({ length: count }, (_, i) => (i + 2 * clip.random()) / perSecond);
  return () => gulps[Math.floor(count * clip.random())] + seconds * (clip.random() + clip.random());
}

function anyTime(clip: Clip): () => number {
  return () => clip.between(0, clip.seconds);
}

/** Adds the ticks of drops that hit the ground. Few are near, and so few are loud. */
function addDrops(clip: Clip, perSecond: number, gain: number): void {
  for (let i = 0; i < perSecond * clip.seconds; i++) {
    const band = { hertz: 1200 * 5 ** clip.random(), q: 1.5, gain: gain * (0.1 + clip.random() ** 4) };
    clip.burst(clip.between(0, clip.seconds), clip.between(0.006, 0.02), band, 0.08);
  }
}

const LOOPS = {
  /** So few bubbles that each is heard by itself. */
  trickle: {
    level: 0.6,
    fill(clip) {
      clip.bubbles({ count: 80 * SECONDS, radii: [0.8, 3.8], slope: 1.8, gain: 1 }, inGulps(clip, 9, 0.06));
      clip.bubbles({ count: 200 * SECONDS, radii: [0.5, 2], slope: 2, gain: 0.25 }, inGulps(clip, 14, 0.1));
    },
  },
  /** So many that they merge, with larger ones that gurgle. */
  stream: {
    level: 0.8,
    fill(clip) {
      clip.bubbles({ count: 1400 * SECONDS, radii: [0.6, 7], slope: 2, gain: 1 }, inGulps(clip, 40, 0.08));
      clip.bubbles({ count: 22 * SECONDS, radii: [5, 13], slope: 2, gain: 0.7 }, inGulps(clip, 5, 0.1));
      clip.wash({ hertz: 900, q: 0.5, gain: 0.13 }, 0.5, 2);
    },
  },
  /** Whole clouds of bubbles swing together, far lower than any one of them, and heave with the large eddies. */
  roar: {
    level: 1.2,
    fill(clip) {
      clip.wash({ hertz: 75, q: 1.2, gain: 0.8 }, 0.9, 4);
      clip.wash({ hertz: 170, q: 1, gain: 1 }, 1.3, 3);
      clip.wash({ hertz: 400, q: 0.9, gain: 0.9 }, 0.7, 2.5);
      clip.wash({ hertz: 1000, q: 0.8, gain: 0.5 }, 0.4, 2);
    },
  },
  /** A breaker's rush, and the fizz of its foam. The waves themselves make it rise and fall. */
  surf: {
    level: 0.9,
    fill(clip) {
      clip.wash({ hertz: 260, q: 0.8, gain: 0.7 }, 1.1, 3);
      clip.wash({ hertz: 850, q: 0.6, gain: 1 }, 1.6, 2);
      clip.wash({ hertz: 3200, q: 0.7, gain: 0.45 }, 0.8, 3);
      clip.bubbles({ count: 1500 * SECONDS, radii: [0.35, 1.2], slope: 3, gain: 1.6 }, anyTime(clip));
    },
  },
  /** Single drops, some of which land in puddles. */
  patter: {
    level: 0.5,
    fill(clip) {
      addDrops(clip, 90, 1);
      clip.bubbles({ count: 5 * SECONDS, radii: [0.7, 2.5], slope: 2, gain: 1 }, anyTime(clip));
      clip.wash({ hertz: 4500, q: 0.7, gain: 0.04 }, 1.5, 2);
    },
  },
  /** A hiss of drops, in gusts. */
  downpour: {
    level: 0.7,
    fill(clip) {
      addDrops(clip, 900, 1);
      clip.wash({ hertz: 3000, q: 0.5, gain: 0.45 }, 2.2, 2);
      clip.wash({ hertz: 500, q: 0.6, gain: 0.25 }, 2.7, 3);
    },
  },
} satisfies Record<string, Loop>;

export type LoopName = keyof typeof LOOPS;
export const LOOP_NAMES = Object.keys(LOOPS) as LoopName[];

export function synthesizeLoop(name: LoopName): Float32Array<ArrayBuffer> {
  const clip = new Clip(SECONDS, 1 + LOOP_NAMES.indexOf(name));
  LOOPS[name].fill(clip);
  return clip.normalized(LOOPS[name].level);
}

/** A clip of mono samples, and the three things that all sounds here are made of: bubbles, ringing modes and noise. */
import { seededRandom } from '@spillway/shared/mix';

export const SAMPLE_RATE = 32_000;

/** A bubble's pitch in hertz times its radius in millimetres (Minnaert). */
const MINNAERT = 3260;
/** A ringing is followed until it has fallen by this many factors of e, which is 61 dB. */
const RING_OUT = 7;
/** Each sound fades in over at least this many seconds, so that it does not start with a click. */
const ONSET = 0.0004;

/** One value, or the values at the start and the end of a glide. */
type Glide = number | readonly [from: number, to: number];

/** A crowd of bubbles. Radii are in millimetres, and the number of each size falls as radius to the power `-slope`. */
export interface Bubbles {
  count: number;
  radii: readonly [smallest: number, largest: number];
  slope: number;
  /** The amplitude of the largest. */
  gain: number;
}

export interface Band {
  hertz: Glide;
  /** The band's middle over its width. */
  q: number;
  /** Roughly the root mean square, where the envelope is 1. */
  gain: number;
}

/** Whatever runs past a clip's end goes on at its start, so a clip can be looped with no seam. Times are in seconds. */
export class Clip {
  readonly samples: Float32Array<ArrayBuffer>;
  readonly random: () => number;

  constructor(
    readonly seconds: number,
    seed: number,
  ) {
    this.samples = new Float32Array(Math.round(seconds * SAMPLE_RATE));
    this.random = seededRandom(seed);
  }

  between(low: number, high: number): number {
    return low + (high - low) * this.random();
  }

  /** Adds a damped sine. Its pitch rises by the share `chirp` in each `decay`, the time in which it falls to 1/e. */
  ring(start: number, hertz: number, decay: number, gain: number, chirp = 0): void {
    const { samples } = this;
    const length = RING_OUT * decay * SAMPLE_RATE;
    const fade = Math.exp(-1 / (decay * SAMPLE_RATE));
    let step = (2 * Math.PI * hertz) / SAMPLE_RATE;
    const rise = (step * chirp) / (decay * SAMPLE_RATE);
    let at = Math.floor(start * SAMPLE_RATE) % samples.length;
    for (let i = 0, phase = 0, amplitude = gain; i < length && step < Math.PI; i++) {
      samples[at] += amplitude * Math.sin(phase) * Math.min(1, i / (ONSET * SAMPLE_RATE));
      phase += step;
      step += rise;
      amplitude *= fade;
      if (++at === samples.length) at = 0;
    }
  }

  /** Adds a bubble. Small ones are damped sooner, and the pitch rises as a bubble nears the surface. */
  bubble(start: number, radius: number, gain: number, chirp = this.between(0.02, 0.14)): void {
    const hertz = MINNAERT / radius;
    this.ring(start, hertz, 1 / (0.043 * hertz + 0.0014 * hertz ** 1.5), gain, chirp);
  }

  /** Adds a crowd of bubbles, each at the time that `when` gives. Most are deep in the water, and so are faint. */
  bubbles({ count, radii: [smallest, largest], slope, gain }: Bubbles, when: () => number): void {
    const power = 1 - slope;
    for (let i = 0; i < count; i++) {
      const radius = this.between(largest ** power, smallest ** power) ** (1 / power);
      this.bubble(when(), radius, gain * Math.sqrt(radius / largest) * (0.1 + 0.9 * this.random() ** 3));
    }
  }

  /** Adds noise through a state-variable band-pass filter. `envelope` is given the share of the time that has passed. */
  noise(start: number, seconds: number, band: Band, envelope: (share: number) => number): void {
    const { samples, random } = this;
    const [from, to] = typeof band.hertz === 'number' ? [band.hertz, band.hertz] : band.hertz;
    const length = Math.round(seconds * SAMPLE_RATE);
    const glide = (to / from) ** (1 / length);
    const damping = 1 / band.q;
    let at = Math.floor(start * SAMPLE_RATE) % samples.length;
    let tuning = Math.tan((Math.PI * from) / SAMPLE_RATE);
    for (let i = 0, first = 0, second = 0; i < length; i++) {
      const passed = (first + tuning * (2 * random() - 1 - second)) / (1 + tuning * (tuning + damping));
      first = 2 * passed - first;
      second += 2 * tuning * passed;
      // A narrower or lower band passes less of the white noise, which the root makes up for.
      samples[at] += band.gain * envelope(i / length) * passed * Math.sqrt((3 * damping) / tuning);
      tuning *= glide;
      if (++at === samples.length) at = 0;
    }
  }

  /** Adds noise that swells for the share `attack` of its time, and then dies away. */
  burst(start: number, seconds: number, band: Band, attack = 0.03): void {
    this.noise(start, seconds, band, (share) =>
      share < attack ? share / attack : ((1 - share) / (1 - attack)) ** 3,
    );
  }

  /**
   * Adds noise all round the clip, in overlapping swells of about `seconds`. Their powers sum to a constant, until each
   * is given a random level within ±`decibels`.
   */
  wash(band: Band, seconds: number, decibels: number): void {
    const count = Math.round((2 * this.seconds) / seconds);
    const hop = this.seconds / count;
    const offset = this.between(0, hop);
    for (let i = 0; i < count; i++) {
      const level = 10 ** (this.between(-decibels, decibels) / 20);
      this.noise(offset + i * hop, 2 * hop, band, (share) => level * Math.sin(Math.PI * share));
    }
  }

  /** Scales the samples so that their energy is that of a steady sound with this root mean square and duration. */
  normalized(rms: number, seconds = this.seconds): Float32Array<ArrayBuffer> {
    const energy = this.samples.reduce((sum, sample) => sum + sample * sample, 0);
    const factor = rms * Math.sqrt((seconds * SAMPLE_RATE) / energy);
    return this.samples.map((sample) => sample * factor);
  }
}

/**
 * The graph of audio nodes. It knows nothing of the world, and runs in an offline context as it does in a live one.
 *
 *     loops and effects ─► low-pass (distance) ─► gain ─► pan ─► low-pass (under water) ─► limiter ─► output
 */
import { OPEN_HERTZ, type Placement, type VoiceLevel } from './hearing';
import type { Bank } from './synthesis/bank';
import type { EffectName } from './synthesis/effects';

/** The time constant with which a voice follows its level. It is longer than the time between two updates. */
const GLIDE_SECONDS = 0.15;
/** A voice that has had no level for this long has faded by 80 dB, and is stopped. */
const IDLE_SECONDS = 1.5;
/** No sound is panned all the way, as that is unpleasant in headphones. */
const WIDTH = 0.8;
const UNDERWATER_HERTZ = 380;
const DIVE_SECONDS = 0.04;
/** A low-pass node takes its Q in decibels. This one gives no peak at the cutoff. */
const FLAT_Q = -3;
/** A voice plays its loop twice at once, about these rates. Each drifts at random, so that the sum never repeats. */
const RATES = [0.93, 1.07];
const DRIFT = 0.06;
const DRIFT_SECONDS = 1;
/** An effect is played up to this share faster or slower, unless it is a note. */
const DETUNE = 0.06;
const NOTES: EffectName[] = ['undo', 'redo', 'ping'];
/** The most effects that sound at once. Any more are left out. */
const MAX_EFFECTS = 16;
const LIMITER = { threshold: -8, knee: 0, ratio: 20, attack: 0.002, release: 0.2 };
/** A compressor node adds this gain of its own accord: 0.6 of the decibels that it would take from a full signal. */
const MAKEUP_GAIN = 10 ** ((-0.6 * LIMITER.threshold * (1 - 1 / LIMITER.ratio)) / 20);
/** The peaks that get past the compressor are rounded off, from this amplitude up. */
const SOFT_CLIP = 0.6;

interface Voice {
  sources: AudioBufferSourceNode[];
  filter: BiquadFilterNode;
  gain: GainNode;
  lastHeard: number;
}

export class Mixer {
  private readonly context: BaseAudioContext;
  private readonly bus: BiquadFilterNode;
  private readonly voices = new Map<string, Voice>();
  private effectCount = 0;

  constructor(
    output: AudioNode,
    private readonly bank: Bank,
    private readonly random = Math.random,
  ) {
    const context = (this.context = output.context);
    this.bus = this.lowPass(OPEN_HERTZ);
    this.bus
      .connect(new DynamicsCompressorNode(context, LIMITER))
      .connect(new GainNode(context, { gain: 1 / MAKEUP_GAIN }))
      .connect(new WaveShaperNode(context, { curve: softClipCurve() }))
      .connect(output);
  }

  /** The audio's clock, in seconds. */
  get now(): number {
    return this.context.currentTime;
  }

  /** False while the browser holds the audio stopped. */
  get isRunning(): boolean {
    return this.context.state === 'running';
  }

  /** Glides to these levels. Every voice that is not listed fades out. */
  setLevels(levels: readonly VoiceLevel[]): void {
    const { voices, now } = this;
    const wanted = new Map(levels.map((level) => [`${level.loop} ${level.side}`, level]));
    for (const [key, level] of wanted) if (!voices.has(key)) voices.set(key, this.startVoice(level));
    for (const [key, voice] of voices) {
      const level = wanted.get(key);
      voice.gain.gain.setTargetAtTime((level?.gain ?? 0) / Math.sqrt(RATES.length), now, GLIDE_SECONDS);
      if (level) {
        voice.lastHeard = now;
        voice.filter.frequency.setTargetAtTime(this.playable(level.cutoffHertz), now, GLIDE_SECONDS);
        voice.sources.forEach(({ playbackRate }, i) =>
          playbackRate.setTargetAtTime(RATES[i] * this.nearOne(DRIFT), now, DRIFT_SECONDS),
        );
      } else if (now - voice.lastHeard > IDLE_SECONDS) {
        for (const source of voice.sources) source.stop();
        voices.delete(key);
      }
    }
  }

  setUnderwater(isUnder: boolean): void {
    const hertz = this.playable(isUnder ? UNDERWATER_HERTZ : OPEN_HERTZ);
    this.bus.frequency.setTargetAtTime(hertz, this.now, DIVE_SECONDS);
  }

  play(name: EffectName, { gain, pan, cutoffHertz }: Placement, delaySeconds = 0): void {
    if (this.effectCount >= MAX_EFFECTS) return;
    const takes = this.bank.effects[name];
    const source = new AudioBufferSourceNode(this.context, {
      buffer: takes[Math.floor(this.random() * takes.length)],
      playbackRate: NOTES.includes(name) ? 1 : this.nearOne(DETUNE),
    });
    const { panner } = this.route([source], gain, pan, cutoffHertz);
    this.effectCount++;
    source.onended = () => {
      this.effectCount--;
      panner.disconnect();
    };
    source.start(this.now + delaySeconds);
  }

  private startVoice({ loop, side, cutoffHertz }: VoiceLevel): Voice {
    const buffer = this.bank.loops[loop];
    const sources = RATES.map(
      (playbackRate) => new AudioBufferSourceNode(this.context, { buffer, loop: true, playbackRate }),
    );
    const { filter, gain, panner } = this.route(sources, 0, side, cutoffHertz);
    sources[0].onended = () => panner.disconnect();
    for (const source of sources) source.start(this.now, this.random() * buffer.duration);
    return { sources, filter, gain, lastHeard: this.now };
  }

  private route(
    sources: AudioNode[],
    level: number,
    pan: number,
    cutoffHertz: number,
  ): { filter: BiquadFilterNode; gain: GainNode; panner: StereoPannerNode } {
    const filter = this.lowPass(cutoffHertz);
    const gain = new GainNode(this.context, { gain: level });
    const panner = new StereoPannerNode(this.context, { pan: WIDTH * pan });
    for (const source of sources) source.connect(filter);
    filter.connect(gain).connect(panner).connect(this.bus);
    return { filter, gain, panner };
  }

  private lowPass(hertz: number): BiquadFilterNode {
    const filter = new BiquadFilterNode(this.context, { frequency: this.playable(hertz), Q: FLAT_Q });
    // A gliding cutoff would otherwise have the filter's coefficients worked out again for every sample.
    filter.frequency.automationRate = 'k-rate';
    return filter;
  }

  /** A headset in a call may run at only 16 kHz, and a filter must stay under half of that. */
  private playable(hertz: number): number {
    return Math.min(hertz, 0.45 * this.context.sampleRate);
  }

  private nearOne(spread: number): number {
    return 1 + spread * (2 * this.random() - 1);
  }
}

/** A wave shaper holds any louder input at the ends of its curve, so the output can never reach 1. */
function softClipCurve(): Float32Array<ArrayBuffer> {
  const half = 512;
  return Float32Array.from({ length: 2 * half + 1 }, (_, i) => {
    const size = Math.abs(i / half - 1);
    const over = Math.max(0, size - SOFT_CLIP);
    return Math.sign(i - half) * (size - over + (1 - SOFT_CLIP) * Math.tanh(over / (1 - SOFT_CLIP)));
  });
}

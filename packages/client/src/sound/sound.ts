import { effect } from '@preact/signals';
import type { Command } from '@spillway/shared/edits/command';
import { clamp, type Vec3 } from '@spillway/shared/vector';
import { storedSignal } from '../storage/local-storage';
import type { Soundscape, SoundscapeDeps } from './soundscape';
import type { EffectName } from './synthesis/effects';

/** In percent. The gain is its square, so this is 6 dB under the top. */
const DEFAULT_VOLUME = 70;
/** The time constant of a change of volume. A fade is inaudible after ten of these. */
const FADE_SECONDS = 0.02;
/** The events in which a browser lets a page start sound. */
const GESTURES = ['pointerup', 'keydown'];

/** All sound passes through the gate, which closes to mute it, and then through the volume. */
interface Output {
  context: AudioContext;
  gate: GainNode;
  volume: GainNode;
}

/**
 * Decides when the page makes sound: after the first gesture, unless it is muted or hidden. The rest of this folder loads
 * only then. A browser that has no audio, or refuses it, stays silent and shows no error.
 */
export class Sound {
  private readonly muted = storedSignal('muted', false);
  private readonly volume = storedSignal('volume', DEFAULT_VOLUME);
  private output: Output | null = null;
  private soundscape: Soundscape | null = null;
  private isLoading = false;
  private hasHadGesture = false;
  private captures: MediaStreamAudioDestinationNode[] = [];

  constructor(private readonly game: SoundscapeDeps) {}

  /** The volume in percent, which is 0 while muted. */
  get percent(): number {
    return this.muted.value ? 0 : clamp(this.volume.value, 0, 100) || 0;
  }

  get isMuted(): boolean {
    return this.percent === 0;
  }

  private get isOn(): boolean {
    return !this.isMuted && this.hasHadGesture && !document.hidden;
  }

  start(): void {
    // Every gesture counts, because a phone takes the audio away during a call, and a download may have failed.
    const onGesture = (): void => {
      this.hasHadGesture = true;
      if (!this.soundscape || this.output?.context.state !== 'running') this.follow();
    };
    for (const type of GESTURES) addEventListener(type, onGesture, { capture: true });
    document.addEventListener('visibilitychange', () => this.follow());
    effect(() => this.follow());
  }

  /** Opens the audio device now, and stays silent. At the first gesture, opening it would hold up a frame. */
  prepare(): void {
    if (!this.isMuted) this.output ??= openOutput();
    this.follow();
  }

  toggleMute(): void {
    if (this.isMuted) this.setPercent(this.volume.value > 0 ? this.volume.value : DEFAULT_VOLUME);
    else this.muted.value = true;
  }

  setPercent(percent: number): void {
    this.volume.value = percent;
    this.muted.value = false;
  }

  /** Plays a command: this player's as it is made, and any other as it is about to be applied. */
  hear(command: Command, isOwn: boolean): void {
    if (this.isOn) this.soundscape?.hear(command, isOwn);
  }

  /** Plays an effect at a point that is given in cells. */
  play(name: EffectName, at: Vec3, isOwn: boolean): void {
    if (this.isOn) this.soundscape?.play({ name, at }, isOwn);
  }

  /**
   * Returns the sound as a stream for a recorder, at full volume; or null while there is no sound. Stop the stream's
   * tracks when the recording ends.
   */
  capture(): MediaStream | null {
    if (!this.isOn || this.output?.context.state !== 'running') return null;
    const capture = this.output.context.createMediaStreamDestination();
    this.output.gate.connect(capture);
    this.captures.push(capture);
    return capture.stream;
  }

  /** Brings the audio into line with the settings. */
  private follow(): void {
    const { isOn, percent } = this;
    if (isOn) this.output ??= openOutput();
    if (!this.output) return;
    const { context, gate, volume } = this.output;
    gate.gain.setTargetAtTime(Number(isOn), context.currentTime, FADE_SECONDS);
    volume.gain.setTargetAtTime((percent / 100) ** 2, context.currentTime, FADE_SECONDS);
    this.soundscape?.run(isOn);
    if (!isOn) return this.suspendSoon(this.output);
    context.resume().catch(() => undefined);
    if (!this.soundscape && !this.isLoading) void this.load(this.output);
  }

  /** Stops the audio thread once the fade is over. It runs on during a recording, which would otherwise stall. */
  private suspendSoon(output: Output): void {
    setTimeout(() => {
      if (this.isOn) return;
      const ended = this.captures.filter(({ stream }) => !stream.active);
      for (const capture of ended) output.gate.disconnect(capture);
      this.captures = this.captures.filter((capture) => !ended.includes(capture));
      if (this.captures.length > 0) this.suspendSoon(output);
      else output.context.suspend().catch(() => undefined);
    }, 10_000 * FADE_SECONDS);
  }

  private async load({ gate }: Output): Promise<void> {
    this.isLoading = true;
    try {
      const { openSoundscape } = await import('./soundscape');
      this.soundscape = await openSoundscape(this.game, gate);
      this.soundscape.run(this.isOn);
    } catch {
      // The next gesture tries again.
    }
    this.isLoading = false;
  }
}

function openOutput(): Output | null {
  try {
    const context = new AudioContext({ latencyHint: 'balanced' });
    const [gate, volume] = [new GainNode(context, { gain: 0 }), new GainNode(context, { gain: 0 })];
    gate.connect(volume).connect(context.destination);
    return { context, gate, volume };
  } catch {
    return null;
  }
}

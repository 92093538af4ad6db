import { LEVELS } from './levels';

/** Frame times are judged in windows of this length, by their median, which a few slow frames do not move. */
const WINDOW_MS = 600;
/** A gap longer than this is a hidden tab or a stall, and says nothing about the GPU. */
const MAX_FRAME_MS = 1000;
/** Frames under `SMOOTH_MS` keep up with a 60 Hz screen. Frames over `SLOW_MS` do not. */
const SMOOTH_MS = 18.5;
const SLOW_MS = 23;
/** A probe leaves at most this many frames undrawn. The GPU may still be busy with earlier ones for the first three. */
const PROBE_FRAMES = 4;
/** Two frame times count as different if one is this many times the other. */
const MIN_GAIN = 1.15;
/** How long frames must be smooth before a level is tried again, by how often it has proved too slow. */
const RETRY_AFTER_MS = [0, 6000, 60_000, 600_000];
/** The least time between two steps up. */
const CLIMB_MS = 2000;
/** A level that has been smooth for this long is no longer held to have been too slow. */
const FORGIVE_AFTER_MS = 120_000;

/**
 * Chooses a quality level from the frame times. Slow frames do not prove a slow GPU: the screen may show 30 frames a
 * second, or the page may be busy. So before it lowers the level, it leaves a few frames undrawn and times those.
 */
export class Governor {
  /** An index into `LEVELS`. */
  level = 0;
  private window: number[] = [];
  private windowMs = 0;
  private smoothMs = 0;
  private sinceChangeMs = 0;
  /** How often each level has proved too slow. */
  private readonly failures = LEVELS.map(() => 0);
  /** The frame time that was too slow, and the times of the undrawn frames since. */
  private probe: { slowMs: number; idleMs: number[] } | null = null;
  /** The level and the frame time at which the current run of steps down began. */
  private descent: { level: number; frameMs: number } | null = null;
  /** Frames up to this long are accepted, because something other than drawing limits them. */
  private toleratedMs = 0;

  /** While this is true, draw nothing, and go on recording. */
  get isProbing(): boolean {
    return this.probe !== null;
  }

  /** Takes the time from one animation frame to the next. */
  record(frameMs: number): void {
    if (frameMs > MAX_FRAME_MS) return;
    if (this.probe) return this.recordIdle(this.probe, frameMs);
    this.window.push(frameMs);
    if ((this.windowMs += frameMs) < WINDOW_MS || this.window.length < 3) return;
    const medianMs = this.window.sort((a, b) => a - b)[this.window.length >> 1];
    if (medianMs > Math.max(SLOW_MS, this.toleratedMs)) this.onSlow(medianMs);
    else this.onAcceptable(medianMs, this.windowMs);
    [this.window, this.windowMs] = [[], 0];
  }

  private recordIdle({ slowMs, idleMs }: NonNullable<Governor['probe']>, frameMs: number): void {
    if (idleMs.push(frameMs) < PROBE_FRAMES && frameMs > SMOOTH_MS) return;
    this.probe = null;
    this.toleratedMs = MIN_GAIN * Math.min(...idleMs);
    if (slowMs <= this.toleratedMs) return;
    this.descent = { level: this.level, frameMs: slowMs };
    this.stepDown();
  }

  private onSlow(frameMs: number): void {
    const { descent, level } = this;
    this.smoothMs = 0;
    if (level < LEVELS.length - 1) {
      if (descent) this.stepDown();
      else this.probe = { slowMs: frameMs, idleMs: [] };
    } else if (descent && frameMs * MIN_GAIN > descent.frameMs) {
      // The lowest level is no faster, so the cost is in issuing the frame, which the probe left out too.
      this.level = descent.level;
      this.toleratedMs = MIN_GAIN * descent.frameMs;
      this.descent = null;
    } else this.descent = null;
  }

  private onAcceptable(frameMs: number, forMs: number): void {
    this.descent = null;
    if (frameMs < SMOOTH_MS) this.toleratedMs = 0;
    this.smoothMs = frameMs < Math.max(SMOOTH_MS, this.toleratedMs) ? this.smoothMs + forMs : 0;
    this.sinceChangeMs += forMs;
    const steadyMs = Math.min(this.smoothMs, this.sinceChangeMs);
    if (steadyMs > FORGIVE_AFTER_MS) this.failures[this.level] = 0;
    if (this.level === 0 || steadyMs < CLIMB_MS) return;
    if (this.smoothMs < RETRY_AFTER_MS[this.failures[this.level - 1]]) return;
    this.level--;
    this.sinceChangeMs = 0;
  }

  private stepDown(): void {
    this.failures[this.level] = Math.min(this.failures[this.level] + 1, RETRY_AFTER_MS.length - 1);
    this.level++;
    this.sinceChangeMs = 0;
  }
}

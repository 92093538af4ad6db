/** The fractions of the picture's pixels that may be drawn. The detail of ground and water follows them. */
const SHARES = [1, 0.7, 0.5, 0.35, 0.25];
/** Frame times are judged in windows of this length, by their median, which one slow frame does not move. */
const WINDOW_MS = 1000;
/** Frames under `SMOOTH_MS` keep up with a 60 Hz screen. Frames over `SLOW_MS` do not. */
const SMOOTH_MS = 18.5;
const SLOW_MS = 23;
/** How many smooth windows pass before a higher resolution is tried. Each failed try multiplies the wait. */
const [MIN_BACKOFF, BACKOFF_GROWTH, MAX_BACKOFF] = [4, 4, 256];
/** If the lowest resolution is not this much faster, something other than pixels is the bottleneck. */
const MIN_GAIN = 1.15;

/** Lowers the resolution while frames are slow, and raises it again once they are smooth. */
export class DynamicResolution {
  private step = 0;
  private frameTimes: number[] = [];
  private windowMs = 0;
  private smoothWindows = 0;
  private backoff = MIN_BACKOFF;
  private isTrying = false;
  /** The step and the frame time at which the current run of reductions began. */
  private descent: { step: number; frameMs: number } | null = null;
  /** Frames up to this long are accepted, because the screen or the CPU limits them, and not the pixels. */
  private toleratedMs = 0;

  get share(): number {
    return SHARES[this.step];
  }

  /** Takes the time from one drawn frame to the next, and returns whether the share has changed. */
  record(frameMs: number): boolean {
    // A tab that was hidden says nothing about the GPU.
    if (frameMs > WINDOW_MS) return false;
    this.frameTimes.push(frameMs);
    if ((this.windowMs += frameMs) < WINDOW_MS) return false;
    const before = this.step;
    this.adjust(this.frameTimes.sort((a, b) => a - b)[this.frameTimes.length >> 1]);
    [this.frameTimes, this.windowMs] = [[], 0];
    return this.step !== before;
  }

  private adjust(frameMs: number): void {
    const isSlow = frameMs > Math.max(SLOW_MS, this.toleratedMs);
    if (this.isTrying)
      this.backoff = isSlow ? Math.min(this.backoff * BACKOFF_GROWTH, MAX_BACKOFF) : MIN_BACKOFF;
    this.isTrying = false;
    if (isSlow) return this.reduce(frameMs);
    this.descent = null;
    if (frameMs < SMOOTH_MS) this.toleratedMs = 0;
    this.smoothWindows = frameMs < Math.max(SMOOTH_MS, this.toleratedMs) ? this.smoothWindows + 1 : 0;
    if (this.step === 0 || this.smoothWindows < this.backoff) return;
    this.step--;
    this.smoothWindows = 0;
    this.isTrying = true;
  }

  private reduce(frameMs: number): void {
    const descent = (this.descent ??= { step: this.step, frameMs });
    this.smoothWindows = 0;
    if (this.step < SHARES.length - 1) this.step++;
    else if (descent.step < this.step && frameMs * MIN_GAIN > descent.frameMs) {
      this.step = descent.step;
      this.toleratedMs = descent.frameMs * MIN_GAIN;
      this.descent = null;
    }
  }
}

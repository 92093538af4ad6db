/** The fractions of the picture's pixels that may be drawn. The detail of ground and water follows them. */
const SHARES = [1, 0.7, 0.5, 0.35, 0.25];
/** Frame times are judged in windows of this length, by their median, which one slow frame does not move. */
const SPELL_MS = 1000;
/** Frames under `SMOOTH_MS` keep up with a 60 Hz screen. Frames over `SLOW_MS` do not. */
const SMOOTH_MS = 18.5;
const LABOURED_MS = 23;
/** How many smooth windows pass before a higher resolution is tried. Each failed try multiplies the wait. */
const [FIRST_PATIENCE, PATIENCE_GROWTH, MOST_PATIENCE] = [4, 4, 256];
/** If the lowest resolution is not this much faster, something other than pixels is the bottleneck. */
const LEAST_GAIN = 1.15;

/** Lowers the resolution while frames are slow, and raises it again once they are smooth. */
export class DynamicResolution {
  private step = 0;
  private spell: number[] = [];
  private spellMs = 0;
  private smoothSpells = 0;
  private patience = FIRST_PATIENCE;
  private isTrying = false;
  /** The step and the frame time at which the current run of reductions began. */
  private descent: { step: number; frameMs: number } | null = null;
  /** Frames up to this long are accepted, because the screen or the CPU limits them, and not the pixels. */
  private excusedMs = 0;

  get share(): number {
    return SHARES[this.step];
  }

  /** Takes the time from one drawn frame to the next, and returns whether the share has changed. */
  record(frameMs: number): boolean {
    // A tab that was hidden says nothing about the GPU.
    if (frameMs > SPELL_MS) return false;
    this.spell.push(frameMs);
    if ((this.spellMs += frameMs) < SPELL_MS) return false;
    const before = this.step;
    this.judge(this.spell.sort((a, b) => a - b)[this.spell.length >> 1]);
    [this.spell, this.spellMs] = [[], 0];
    return this.step !== before;
  }

  private judge(frameMs: number): void {
    const isLaboured = frameMs > Math.max(LABOURED_MS, this.excusedMs);
    if (this.isTrying)
      this.patience = isLaboured ? Math.min(this.patience * PATIENCE_GROWTH, MOST_PATIENCE) : FIRST_PATIENCE;
    this.isTrying = false;
    if (isLaboured) return this.coarsen(frameMs);
    this.descent = null;
    if (frameMs < SMOOTH_MS) this.excusedMs = 0;
    this.smoothSpells = frameMs < Math.max(SMOOTH_MS, this.excusedMs) ? this.smoothSpells + 1 : 0;
    if (this.step === 0 || this.smoothSpells < this.patience) return;
    this.step--;
    this.smoothSpells = 0;
    this.isTrying = true;
  }

  private coarsen(frameMs: number): void {
    const descent = (this.descent ??= { step: this.step, frameMs });
    this.smoothSpells = 0;
    if (this.step < SHARES.length - 1) this.step++;
    else if (descent.step < this.step && frameMs * LEAST_GAIN > descent.frameMs) {
      this.step = descent.step;
      this.excusedMs = descent.frameMs * LEAST_GAIN;
      this.descent = null;
    }
  }
}

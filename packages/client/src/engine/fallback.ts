/** Decides what the page tries next when its GPU or one of its workers fails. */

/** How the page computes and draws a world. */
export interface Mode {
  /** Where the water is stepped. WebGPU draws the first, and WebGL2 the other two. */
  water: 'gpu' | 'worker' | 'server';
  mesher: 'worker' | 'page';
  /** Whether only the simplest shaders may be used. */
  plain: boolean;
}

export interface Fault {
  /** `device` is a lost WebGPU device or WebGL context. */
  part: 'device' | 'drawing' | 'water' | 'mesher';
  cause: unknown;
}

/** A laptop that wakes may lose its device with nothing wrong. More losses than this in this time are a failure. */
const MAX_RESETS = 3;
const RESET_MEMORY_MS = 10 * 60_000;

/** A replica that needs so many repairs in this time is computing the water wrongly. */
const MAX_REPAIRS = 10;
const REPAIR_MEMORY_MS = 60_000;

const STEPS: { part: Fault['part']; from: Partial<Mode>; to: Partial<Mode>; notice: string }[] = [
  {
    part: 'water',
    from: { water: 'gpu' },
    to: { water: 'worker' },
    notice: 'The GPU failed to compute the water, so this page now uses the CPU and WebGL2.',
  },
  {
    part: 'water',
    from: { water: 'worker' },
    to: { water: 'server' },
    notice: 'This browser failed to compute the water, so the server now sends it. You can still edit.',
  },
  {
    part: 'drawing',
    from: { water: 'gpu' },
    to: { water: 'worker' },
    notice: 'WebGPU failed, so this page now uses the CPU and WebGL2.',
  },
  {
    part: 'drawing',
    from: { plain: false },
    to: { plain: true },
    notice: 'WebGL2 failed, so this page now draws a simpler picture.',
  },
  {
    part: 'mesher',
    from: { mesher: 'worker' },
    to: { mesher: 'page' },
    notice: 'The worker that prepares the ground failed, so the page now does that itself. It may stutter.',
  },
];

const FINAL_ERRORS = {
  drawing: 'This browser fails to draw the world.',
  water: 'This browser fails to show the water.',
  mesher: 'This browser fails to prepare the ground.',
};

/** Tells when something has happened more than so many times within a period. It then counts from zero again. */
class Tolerance {
  private timesMs: number[] = [];

  constructor(
    private readonly max: number,
    private readonly periodMs: number,
  ) {}

  isExceededAt(nowMs: number): boolean {
    const recent = [...this.timesMs.filter((time) => nowMs - time < this.periodMs), nowMs];
    const isExceeded = recent.length > this.max;
    this.timesMs = isExceeded ? [] : recent;
    return isExceeded;
  }
}

export class Fallback {
  /** The best mode that has not failed in this page. */
  best: Mode = { water: 'gpu', mesher: 'worker', plain: false };
  readonly repairs = new Tolerance(MAX_REPAIRS, REPAIR_MEMORY_MS);
  private readonly resets = new Tolerance(MAX_RESETS, RESET_MEMORY_MS);

  /**
   * Rules out what failed, and returns what to tell the player; or null if the same mode is worth another try.
   * Throws when nothing is left to try. `used` may be less than `best`, as in a browser without WebGPU.
   */
  after({ part, cause }: Fault, used: Mode, nowMs: number): string | null {
    if (part === 'device' && !this.resets.isExceededAt(nowMs)) return null;
    const failed = part === 'device' ? 'drawing' : part;
    const step = STEPS.find(
      ({ part, from }) =>
        part === failed && Object.entries(from).every(([key, value]) => used[key as keyof Mode] === value),
    );
    if (!step) throw new Error(`${FINAL_ERRORS[failed]} ${describe(cause)}`, { cause });
    this.best = { ...this.best, ...step.to };
    return step.notice;
  }
}

/** WebGPU's errors have a message but are no `Error`. */
export function describe(cause: unknown): string {
  return (cause as { message?: string } | null)?.message ?? String(cause);
}

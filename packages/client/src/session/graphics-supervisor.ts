import { effect, type Signal, signal } from '@preact/signals';
import { describe, Fallback, type Fault, type Mode } from '../engine/fallback';
import { type Graphics, openGraphics, StartFailure } from '../render/graphics';
import { QualityChoice } from '../render/quality/quality-choice';
import { storedSignal } from '../storage/local-storage';

/** Opens the best graphics that work in this browser, and tells when they have to be replaced. */
export class GraphicsSupervisor {
  readonly forceWebGl = storedSignal('forceWebGl', false);
  readonly quality = new QualityChoice();
  /** The browser's message for the last failure, which a player can put in a bug report. */
  readonly lastError = signal<string | null>(null);
  private readonly fallback = new Fallback();

  constructor(private readonly notice: Signal<string | null>) {}

  /** Opens the best graphics that have not been ruled out. Rejects when nothing is left to try. */
  async open(): Promise<Graphics> {
    for (;;) {
      const wanted = this.wanted;
      try {
        const graphics = await openGraphics(wanted, this.quality);
        if (this.wanted.water === wanted.water) return graphics;
        graphics.dispose();
      } catch (error) {
        if (!(error instanceof StartFailure)) throw error;
        this.ruleOut(error.fault, error.mode);
      }
    }
  }

  /** Resolves when these graphics have failed, or the player asks for others. Rejects when nothing is left to try. */
  async untilObsolete(graphics: Graphics): Promise<void> {
    const { water, plain: mustBePlain } = this.wanted;
    let stop = (): void => undefined;
    const switched = new Promise<null>((resolve) => {
      stop = effect(() => {
        const isPlain = mustBePlain || this.quality.isPlain(graphics.software);
        if (this.wanted.water !== water || isPlain !== graphics.quality.plain) resolve(null);
      });
    });
    const fault = await Promise.race([graphics.failure, switched]);
    stop();
    if (fault) this.ruleOut(fault, graphics.mode);
  }

  /**
   * Counts a repair, and fails the engine after too many. Otherwise repairs would hide an engine that keeps giving
   * wrong results.
   */
  noteRepair(graphics: Graphics): void {
    if (this.fallback.repairs.isExceededAt(performance.now()))
      graphics.fail({ part: 'water', cause: "The water keeps differing from the server's." });
  }

  private get wanted(): Mode {
    const { best } = this.fallback;
    return this.forceWebGl.value && best.water === 'gpu' ? { ...best, water: 'worker' } : best;
  }

  private ruleOut(fault: Fault, used: Mode): void {
    const notice = this.fallback.after(fault, used, performance.now());
    if (!notice) return;
    this.notice.value = notice;
    this.lastError.value = describe(fault.cause).split('\n')[0];
  }
}

import { type Helm, HELM_STEPS, IDLE_HELM, isSameHelm } from '@spillway/shared/fixtures/helm';
import { LIMITS } from '@spillway/shared/limits';
import type { MoveIntent } from '../body/body-state';

/** The server takes changes no faster than this, so a trembling thumb need not send more. */
const MIN_GAP_MS = 1000 / LIMITS.crew.changesPerSecond;
/** An order is repeated well before the server would take it for a lost connection. */
const REPEAT_MS = (1000 * LIMITS.crew.orderSeconds) / 3;

export function helmOf({ forward, right }: Pick<MoveIntent, 'forward' | 'right'>): Helm {
  // Adding 0 turns −0 into 0.
  return [Math.round(HELM_STEPS * forward) + 0, Math.round(HELM_STEPS * right) + 0];
}

/** Decides when a helmsman's order is sent. None is until they first steer, which leaves the boat its own course. */
export class HelmSender {
  private last = { helm: IDLE_HELM, atMs: -Infinity };

  constructor(private readonly send: (helm: Helm) => void) {}

  /** Call this in every frame. */
  update(helm: Helm, nowMs: number): void {
    const { last } = this;
    const isNew = !isSameHelm(helm, last.helm);
    if (!isNew && isSameHelm(helm, IDLE_HELM)) return;
    if (nowMs - last.atMs < (isNew ? MIN_GAP_MS : REPEAT_MS)) return;
    this.last = { helm, atMs: nowMs };
    this.send(helm);
  }

  /** Call this while the player lacks the helm, as the server then forgets their order. */
  reset(): void {
    this.last = { helm: IDLE_HELM, atMs: -Infinity };
  }
}

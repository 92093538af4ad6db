import type { Stage } from '../render/stage';
import type { WorldView } from '../render/world-view';

/** A world with at most this many tiles arrives completely before the first picture can be drawn. */
export const SMALL_WORLD_TILES = 256;
/** The longest wait. A tab that is hidden meanwhile draws nothing, and the server keeps frames for a limited time. */
const TIMEOUT_MS = 10_000;

/** Resolves once the tiles that have arrived are on screen, or when that is not worth waiting for. */
export function firstPicture(view: WorldView, { graphics }: Stage): Promise<void> {
  if (document.hidden) return Promise.resolve();
  return new Promise((resolve) => {
    const deadlineMs = performance.now() + TIMEOUT_MS;
    const check = (): void => {
      if (view.terrain.settled) graphics.idle().then(resolve, resolve);
      else if (performance.now() < deadlineMs) requestAnimationFrame(check);
    };
    requestAnimationFrame(check);
    setTimeout(resolve, TIMEOUT_MS);
  });
}

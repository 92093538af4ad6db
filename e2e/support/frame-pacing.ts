/**
 * At 60 frames a second a page takes a fifth of a core even if it renders nothing, and over half with WebGPU in
 * software. So a test's page pauses between frames. Whatever the test does ends the pause, and so shows in the next frame.
 */
import type { Page } from 'puppeteer-core';
import type { Game } from '../../packages/client/src/session/game';

const PAUSE_MS = 70;

/** Makes each document of a page pause between frames. It then has a global function `endPause`. */
export async function paceFrames(page: Page): Promise<void> {
  // Under tsx, the text of a function calls `__name`, which the page lacks.
  await page.evaluateOnNewDocument(`{ const __name = (f) => f; (${String(install)})(${PAUSE_MS}); }`);
}

/** Runs in the page. */
function install(pauseMs: number): void {
  const requestFrame = requestAnimationFrame.bind(window);
  const waiting = new Set<FrameRequestCallback>();
  let pause: number | null = null;

  function endPause(): void {
    if (pause === null) return;
    clearTimeout(pause);
    pause = null;
    requestFrame((nowMs) => {
      const due = [...waiting];
      waiting.clear();
      for (const callback of due) callback(nowMs);
    });
  }

  /** The render loop of three.js asks this for its frames, in place of the window. */
  const pacedWindow = {
    requestAnimationFrame(callback: FrameRequestCallback): FrameRequestCallback {
      waiting.add(callback);
      pause ??= window.setTimeout(endPause, pauseMs);
      return callback;
    },
    cancelAnimationFrame(request: FrameRequestCallback | number): void {
      if (typeof request === 'number') cancelAnimationFrame(request);
      else waiting.delete(request);
    },
  };

  // The render loop runs in every frame that other code waits for. Its own requests come here until it is paced.
  window.requestAnimationFrame = (callback) => {
    const stage = (Reflect.get(globalThis, Symbol.for('spillway.game')) as Game | undefined)?.stage;
    if (stage) {
      const loop = Reflect.get(stage.graphics.renderer, '_animation') as { setContext(window: object): void };
      loop.setContext(pacedWindow);
    }
    endPause();
    return requestFrame(callback);
  };
  for (const type of ['pointerdown', 'pointermove', 'pointerup', 'wheel', 'keydown', 'keyup', 'resize'])
    addEventListener(type, endPause, { capture: true, passive: true });
  Object.assign(globalThis, { endPause });
}

/**
 * A page with moving water renders as fast as it can, which in software takes every core. So a test's page renders only
 * the frames that can tell the test something: the first with each material and kind of mesh, one in each interval, and
 * the last before a look at the picture. All the rest of a frame's work is still done.
 */
import type { Page } from 'puppeteer-core';
import type { Camera, Material, Mesh, Scene, WebGPURenderer } from 'three/webgpu';
import type { Game } from '../../packages/client/src/session/game';

const INTERVAL_MS = 3000;

/** What the page offers to the test. */
interface FrameSkipping {
  /** Resolves once a frame has been rendered, if the page has asked for one since the last. */
  catchUp(): Promise<void>;
}

/** The parts of a `Stage` that are replaced or read here, private ones among them. */
interface StageParts {
  framesDrawn: number;
  graphics: { renderer: WebGPURenderer; idle(): Promise<void> };
  frame: (this: StageParts, nowMs: number) => void;
  invalidate(): void;
  stop: (this: StageParts) => void;
}

/**
 * Makes each document of a page skip frames, and its screenshots wait for the frame that they would have shown. With
 * `isOnRequest` no other frame is rendered.
 */
export async function skipFrames(page: Page, isOnRequest: boolean): Promise<void> {
  // Under tsx, the text of a function calls `__name`, which the page lacks.
  await page.evaluateOnNewDocument(
    `{ const __name = (f) => f; (${String(install)})(${INTERVAL_MS}, ${isOnRequest}); }`,
  );
  const screenshot = page.screenshot.bind(page);
  page.screenshot = (async (options) => {
    await renderSkippedFrame(page);
    return screenshot(options);
  }) as Page['screenshot'];
}

export async function renderSkippedFrame(page: Page): Promise<void> {
  await page.evaluate(() => (globalThis as { frameSkipping?: FrameSkipping }).frameSkipping?.catchUp());
}

/** Runs in the page. */
function install(intervalMs: number, isOnRequest: boolean): void {
  const stageNow = (): StageParts | undefined =>
    (Reflect.get(globalThis, Symbol.for('spillway.game')) as Game | undefined)?.stage as never;
  const rendered = new WeakMap<Material, Set<string>>();
  let isBehind = false;
  let dueMs = isOnRequest ? Infinity : 0;

  /** Whether rendering the scene would use a material in a way that it has not been used before. */
  function hasNews(scene: Scene, camera: Camera): boolean {
    let found = false;
    scene.traverseVisible((object) => {
      const { material, geometry, count } = object as Partial<Mesh>;
      if (!material || !geometry) return;
      const isEmpty = [count, geometry.drawRange.count, Reflect.get(geometry, 'instanceCount')].includes(0);
      for (const each of [material].flat()) {
        const uses = rendered.get(each) ?? new Set();
        const use = [
          each.version,
          each.visible,
          camera.type,
          isEmpty,
          Object.keys(geometry.attributes),
        ].join();
        found ||= !uses.has(use);
        rendered.set(each, uses.add(use));
      }
    });
    return found;
  }

  function wrapFrames(prototype: StageParts): void {
    const { frame, stop } = prototype;
    prototype.stop = function () {
      isBehind = false;
      stop.call(this);
    };
    prototype.frame = function (nowMs) {
      const { renderer } = this.graphics;
      if (isBehind && nowMs >= dueMs) this.invalidate();
      // `Tab.setDrawing` has stopped all rendering.
      if (Object.hasOwn(renderer, 'render')) {
        isBehind = false;
        return frame.call(this, nowMs);
      }
      renderer.render = (scene, camera) => {
        // The passes within a frame, such as its shadows, call `render` too.
        Reflect.deleteProperty(renderer, 'render');
        isBehind = (isOnRequest || !hasNews(scene as Scene, camera)) && nowMs < dueMs;
        if (isBehind) return void scene.updateMatrixWorld();
        dueMs = isOnRequest ? Infinity : nowMs + intervalMs;
        return renderer.render(scene, camera);
      };
      try {
        frame.call(this, nowMs);
      } finally {
        Reflect.deleteProperty(renderer, 'render');
      }
    };
  }

  const looking = setInterval(() => {
    const stage = stageNow();
    if (!stage) return;
    clearInterval(looking);
    wrapFrames(Object.getPrototypeOf(stage) as StageParts);
  }, 20);

  const frameSkipping: FrameSkipping = {
    async catchUp() {
      const stage = stageNow();
      if (!stage || !isBehind) return;
      const before = stage.framesDrawn;
      dueMs = 0;
      while (isBehind && stage.framesDrawn === before) await new Promise(requestAnimationFrame);
      await stage.graphics.idle();
    },
  };
  Object.assign(globalThis, { frameSkipping });
}

import type { Browser, Page } from 'puppeteer-core';
import { type Backend, launchBrowser, PLAIN_HOST } from '../../e2e/support/browser';
import type { Game } from '../../packages/client/src/session/game';
import { demand } from '../../tests/kernels/check';

const VIEWPORT = { width: 640, height: 400 };

/** What a page records about its own join. */
export interface JoinMetrics {
  game: Game;
  /** When the first tiles were meshed and drawn, and the bytes of the world that had come by then. */
  picture?: { ms: number; bytes: number };
  /** When the last tile was loaded, and the bytes that had come by then. */
  joined?: { ms: number; bytes: number };
  /** How long each message of the join blocked the main thread. */
  messagesMs: number[];
}

/** Runs in the page, before its own scripts. */
function recordMetrics(): void {
  const watch = (game: Game): void => {
    const { replica, status } = game;
    const metrics: JoinMetrics = { game, messagesMs: [] };
    const moment = (): JoinMetrics['picture'] => ({ ms: performance.now(), bytes: replica.stats.bytes });
    const receive = replica.receive.bind(replica);
    replica.receive = (bytes) => {
      const [startMs, hadWorld] = [performance.now(), game.view !== null];
      receive(bytes);
      if (metrics.joined) return;
      // The first message is left out: it builds the scene, while there is no view to move yet.
      if (hadWorld) metrics.messagesMs.push(performance.now() - startMs);
      if (status.loading.value === null) metrics.joined = moment();
    };
    const poll = (): void => {
      if (status.loading.value === 0 || !game.view?.terrain.settled) requestAnimationFrame(poll);
      else void game.stage?.graphics.idle().then(() => (metrics.picture = moment()));
    };
    requestAnimationFrame(poll);
    Object.assign(globalThis, { metrics });
  };
  Object.defineProperty(globalThis, Symbol.for('spillway.game'), { set: watch });
}

/** A first visit to a world, in a browser of its own. */
export class Visit {
  private constructor(
    readonly browser: Browser,
    readonly page: Page,
  ) {}

  /** `use` is called once the first picture is drawn. */
  static async make<Result>(
    backend: Backend,
    link: URL,
    use: (visit: Visit) => Promise<Result>,
  ): Promise<Result> {
    const webgpu = backend === 'WebGPU';
    const browser = await launchBrowser({ webgpu });
    try {
      const visit = new Visit(browser, await browser.newPage());
      await visit.page.setViewport(VIEWPORT);
      await visit.page.evaluateOnNewDocument(recordMetrics);
      await visit.page.goto(Object.assign(new URL(link), webgpu ? {} : { hostname: PLAIN_HOST }).href);
      await visit.until((metrics) => metrics.picture);
      const used = await visit.ask(({ game }) => game.stage?.graphics.backend);
      demand(used === backend, `The page draws with ${used}, and not with ${backend}.`);
      return await use(visit);
    } finally {
      await browser.close();
    }
  }

  ask<Value>(read: (metrics: JoinMetrics) => Value): Promise<Awaited<Value>> {
    return this.page.evaluate(`(${String(read)})(metrics)`) as Promise<Awaited<Value>>;
  }

  async until(condition: (metrics: JoinMetrics) => unknown): Promise<void> {
    const expression = `globalThis.metrics && !!(${String(condition)})(metrics)`;
    await this.page.waitForFunction(expression, { polling: 50, timeout: 300_000 });
  }
}

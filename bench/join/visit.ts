import type { Browser, Page } from 'puppeteer-core';
import { type Backend, launchBrowser, PLAIN_HOST } from '../../e2e/support/browser';
import type { Game } from '../../packages/client/src/session/game';
import { demand } from '../../tests/kernels/check';

const VIEWPORT = { width: 640, height: 400 };

/** What a page notes of itself. */
export interface Notes {
  game: Game;
  /** When the first tiles were meshed and drawn, and the bytes of the world that had come by then. */
  picture?: { ms: number; bytes: number };
  /** The same, when the last tile was loaded. */
  joined?: { ms: number; bytes: number };
  /** How long each message of the join held the main thread. */
  messagesMs: number[];
}

/** Runs in the page, before its own scripts. */
function takeNotes(): void {
  const watch = (game: Game): void => {
    const { replica, status } = game;
    const notes: Notes = { game, messagesMs: [] };
    const moment = (): Notes['picture'] => ({ ms: performance.now(), bytes: replica.stats.bytes });
    const receive = replica.receive.bind(replica);
    replica.receive = (bytes) => {
      const [startMs, hadWorld] = [performance.now(), game.view !== null];
      receive(bytes);
      if (notes.joined) return;
      // The first builds the scene, while there is nothing to steer yet.
      if (hadWorld) notes.messagesMs.push(performance.now() - startMs);
      if (status.loading.value === null) notes.joined = moment();
    };
    const look = (): void => {
      if (status.loading.value === 0 || !game.view?.terrain.settled) requestAnimationFrame(look);
      else void game.stage?.graphics.idle().then(() => (notes.picture = moment()));
    };
    requestAnimationFrame(look);
    Object.assign(globalThis, { notes });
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
      await visit.page.evaluateOnNewDocument(takeNotes);
      await visit.page.goto(Object.assign(new URL(link), webgpu ? {} : { hostname: PLAIN_HOST }).href);
      await visit.until((notes) => notes.picture);
      const used = await visit.ask(({ game }) => game.stage?.graphics.backend);
      demand(used === backend, `The page draws with ${used}, and not with ${backend}.`);
      return await use(visit);
    } finally {
      await browser.close();
    }
  }

  ask<Answer>(question: (notes: Notes) => Answer): Promise<Awaited<Answer>> {
    return this.page.evaluate(`(${String(question)})(notes)`) as Promise<Awaited<Answer>>;
  }

  async until(condition: (notes: Notes) => unknown): Promise<void> {
    const expression = `globalThis.notes && !!(${String(condition)})(notes)`;
    await this.page.waitForFunction(expression, { polling: 50, timeout: 300_000 });
  }
}

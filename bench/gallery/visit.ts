import type { Browser, Page } from 'puppeteer-core';
import { logCompilations } from '../../e2e/support/compile-log';
import type { Scene } from '../../scripts/pictures/scenes';
import { record, type Recording } from './recorder';

export interface VisitOptions {
  width: number;
  height: number;
  quality: string;
}

/** A first visit to a world, in a page that records its frames. */
export class Visit {
  private constructor(readonly page: Page) {}

  /** Resolves at the first picture. */
  static async open(browser: Browser, link: string, scene: Scene, options: VisitOptions): Promise<Visit> {
    const { width, height, quality } = options;
    const page = await (await browser.createBrowserContext()).newPage();
    page.on('pageerror', (error) => console.error(`  The page threw: ${String(error).slice(0, 300)}`));
    page.on('console', (line) => {
      if (/error|warn/.test(line.type())) console.error(`  The page logged: ${line.text().slice(0, 300)}`);
    });
    await page.setViewport({ width, height });
    await logCompilations(page);
    await page.evaluateOnNewDocument(record, { target: scene.target, from: scene.from });
    await page.goto(link.replace('/#', `/?quality=${quality}#`));
    await page.waitForFunction('globalThis.recording?.picture', { polling: 50, timeout: 120_000 });
    return new Visit(page);
  }

  /** Runs a function in the page. It goes as text, so it cannot use the variables around it. */
  ask<Args extends unknown[], Result>(
    call: (recording: Recording, ...args: Args) => Result,
    ...args: Args
  ): Promise<Awaited<Result>> {
    const text = `(${String(call)})(recording, ...${JSON.stringify(args)})`;
    return this.page.evaluate(text) as Promise<Awaited<Result>>;
  }

  close(): Promise<void> {
    return this.page.browserContext().close();
  }
}

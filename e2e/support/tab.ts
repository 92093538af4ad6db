/** A player in a real browser, and the ways that tests look at one. */
import { decode } from 'fast-png';
import type { Browser, Page } from 'puppeteer-core';

export interface TabOptions {
  /** With no GPU, a page chooses low. */
  quality?: 'high';
  pixelRatio?: number;
  viewport?: { width: number; height: number; hasTouch?: boolean; isMobile?: boolean };
}

export class Tab {
  /** Errors that a test brings about on purpose. */
  expected?: RegExp;

  private constructor(
    readonly page: Page,
    private readonly logged: string[] = [],
  ) {
    page.on('pageerror', (error) => this.logged.push(String(error)));
    page.on('console', (message) => {
      const text = message.text();
      if (message.type() === 'error' || /invalid|THREE\./i.test(text)) this.logged.push(text);
    });
  }

  /** Each has a context of its own, as a tab behind another gets no animation frames. */
  static async visit(browser: Browser, link: string, options: TabOptions = {}) {
    const tab = new Tab(await (await browser.createBrowserContext()).newPage());
    tab.page.setDefaultTimeout(120_000);
    await tab.page.setViewport(options.viewport ?? { width: 800, height: 600 });
    // Software rendering pays for each pixel. Chromium's own emulation of a ratio would misplace the mouse at times.
    if (options.pixelRatio) await tab.page.evaluateOnNewDocument(`devicePixelRatio = ${options.pixelRatio}`);
    await tab.page.goto(link);
    return tab;
  }

  /** A second window of the same browser, and so of the same player. It shares this tab's log. */
  async openWindow(link: string) {
    const other = new Tab(await this.page.browserContext().newPage({ type: 'window' }), this.logged);
    await other.page.setViewport({ width: 200, height: 150 });
    await other.page.goto(new URL(new URL(link).hash, this.page.url()).href);
    return other;
  }

  /** What else the page logged or threw. Every test ends by expecting none. */
  get errors() {
    return this.logged.filter((text) => !this.expected?.test(text));
  }

  /** Runs a function in the page, on its Game. */
  ask(question, ...args) {
    return this.page.evaluate(callOnGame(question, args));
  }

  async until(condition, ...args) {
    await this.page.waitForFunction(callOnGame(condition, args), { polling: 50 });
  }

  /** Waits until the voxels and the water as they are now have reached the screen. */
  async drawn() {
    await this.until((game) => game.replica.outbox.commands.length === 0 && game.view?.settled);
    const before = await this.ask((game) => (game.stage.invalidate(), game.stage.framesDrawn));
    await this.until((game, before) => game.stage.framesDrawn > before, before);
    await this.ask((game) => game.stage.graphics.idle());
  }

  /** Where a point of the world is on the page. */
  locate(point: number[]): Promise<[number, number]> {
    return this.ask((game, point) => {
      const { x, y } = game.rig.target.clone().fromArray(point).project(game.rig.camera);
      return [((1 + x) * innerWidth) / 2, ((1 - y) * innerHeight) / 2];
    }, point) as Promise<[number, number]>;
  }

  async clickAt(point: number[]) {
    await this.page.mouse.click(...(await this.locate(point)));
  }

  /** In one jump, as a fast hand does it. */
  async drag(from: number[], to: number[]) {
    const [start, end] = [await this.locate(from), await this.locate(to)];
    await this.page.mouse.move(...start);
    await this.page.mouse.down();
    await this.page.mouse.move(...end);
    await this.page.mouse.up();
  }

  /** A key as any layout may send it. Returns a function that lets go of it. */
  async holdKey(key: string, code: string, { ctrl = false, shift = false } = {}) {
    const session = await this.page.createCDPSession();
    const event = { key, code, modifiers: 2 * Number(ctrl) + 8 * Number(shift) };
    await session.send('Input.dispatchKeyEvent', { type: 'rawKeyDown', ...event });
    return () => session.send('Input.dispatchKeyEvent', { type: 'keyUp', ...event });
  }

  async tapKey(...key: Parameters<Tab['holdKey']>) {
    await (
      await this.holdKey(...key)
    )();
  }

  async press(label: string) {
    await (await this.page.waitForSelector(`button[aria-label="${label}"]`)).click();
  }

  /** Clicks the button with this text. */
  async choose(text: string) {
    await (await this.page.waitForSelector(`button::-p-text(${text})`)).click();
  }

  /** Clicks the button with this text in the open dialog. */
  async confirm(text: string) {
    await (await this.page.waitForSelector(`dialog button:enabled::-p-text(${text})`)).click();
  }

  drop({ name, bytes }: { name: string; bytes: Iterable<number> }) {
    return this.page.evaluate(
      (name, bytes) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([Uint8Array.from(bytes)], name));
        document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }));
      },
      name,
      [...bytes],
    );
  }

  /** Works a slider by its keys. */
  async slide(label: string, key: string, times = 1) {
    const slider = await this.page.waitForSelector(`input[aria-label="${label}"]`);
    for (let i = 0; i < times; i++) await slider.press(key);
  }

  async lookAt(target: number[], from: number[]) {
    await this.ask(
      ({ rig }, target, from) => {
        rig.target.fromArray(target);
        rig.camera.position.fromArray(from);
        rig.update(0);
      },
      target,
      from,
    );
  }

  text() {
    return this.page.evaluate(() => document.body.innerText);
  }

  /** The mean colour of a few pixels round a point of the world. */
  async colorAt(point: number[]) {
    const { data, channels, width } = decode(await this.page.screenshot({ optimizeForSpeed: true }));
    const [x, y] = (await this.locate(point)).map(Math.round);
    const sum = [0, 0, 0];
    for (let i = 0; i < 25; i++) {
      const at = ((y - 2 + Math.floor(i / 5)) * width + x - 2 + (i % 5)) * channels;
      for (const channel of [0, 1, 2]) sum[channel] += data[at + channel] / 25;
    }
    return { red: sum[0], green: sum[1], blue: sum[2] };
  }

  close() {
    return this.page.browserContext().close();
  }
}

function callOnGame(call, args) {
  return `(() => {
    const game = globalThis[Symbol.for('spillway.game')];
    return game && (${call})(game, ...${JSON.stringify(args)});
  })()`;
}

/** A player in a real browser, and the ways that tests look at one. */
import { decode } from 'fast-png';
import type { Browser, KeyInput, Page } from 'puppeteer-core';
import type { Game } from '../../packages/client/src/session/game';
import { paceFrames } from './frame-pacing';
import { renderSkippedFrame, skipFrames } from './frame-skipping';

export interface Color {
  red: number;
  green: number;
  blue: number;
}

/** A function that is sent to the page as text. It cannot use the variables around it, and its arguments go as JSON. */
type PageFunction<Args extends unknown[], Result> = (game: Game, ...args: Args) => Result;

export interface TabOptions {
  /** Without this option, a page that has no GPU chooses low quality. */
  quality?: 'high' | 'medium';
  pixelRatio?: number;
  /** Leaves the world undrawn from the start, as `setDrawing(false)` does. */
  undrawn?: true;
  /** Pauses between frames, and renders only those that can tell a test something. The harness's default is true. */
  skipsFrames?: boolean;
  /** Without this option the page has no Web Audio, which spares the time that sound would take. */
  hasAudio?: true;
  /** Without this option the page cannot lock the pointer. With it, the harness avoids Chromium's headless shell. */
  hasPointerLock?: true;
  /** Is called before the page loads. */
  prepare?(page: Page): Promise<void>;
  viewport?: { width: number; height: number; hasTouch?: boolean; isMobile?: boolean };
}

/** What the browser itself logs for each attempt that finds no server, or one that is stopping. */
const FAILED_ATTEMPT = /ERR_CONNECTION|ERR_EMPTY_RESPONSE|WebSocket connection to|status of 503/;

export class Tab {
  /** Errors that a test causes on purpose. */
  expected?: RegExp;
  /** Whether the test has stopped this tab's server. */
  hasLostServer = false;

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

  /** Opens a link in a browser context of its own, because a tab behind another gets no animation frames. */
  static async visit(browser: Browser, link: string, options: TabOptions = {}): Promise<Tab> {
    const tab = new Tab(await (await browser.createBrowserContext()).newPage());
    tab.page.setDefaultTimeout(120_000);
    await tab.page.setViewport(options.viewport ?? { width: 800, height: 600 });
    // Fewer pixels speed up software rendering. Chromium's own emulation of a ratio sometimes misplaces the mouse.
    if (options.pixelRatio) await tab.page.evaluateOnNewDocument(`devicePixelRatio = ${options.pixelRatio}`);
    if (!options.hasAudio) await tab.page.evaluateOnNewDocument('delete window.AudioContext');
    if (!options.hasPointerLock)
      await tab.page.evaluateOnNewDocument('delete Element.prototype.requestPointerLock');
    if (options.skipsFrames) {
      await paceFrames(tab.page);
      // Above low quality a frame takes up to a second.
      await skipFrames(tab.page, options.quality !== undefined);
    }
    await options.prepare?.(tab.page);
    await tab.page.goto(link);
    if (options.undrawn) await tab.setDrawing(false);
    return tab;
  }

  /** Opens a second window as the same player. Its errors go to this tab's log. */
  async openWindow(link: string): Promise<Tab> {
    const other = new Tab(await this.page.browserContext().newPage({ type: 'window' }), this.logged);
    await other.page.setViewport({ width: 200, height: 150 });
    await other.page.goto(new URL(new URL(link).hash, this.page.url()).href);
    return other;
  }

  /** The unexpected errors that the page logged or threw. Every test ends by checking that there are none. */
  get errors(): string[] {
    return this.logged.filter(
      (text) => !this.expected?.test(text) && !(this.hasLostServer && FAILED_ATTEMPT.test(text)),
    );
  }

  /** Runs a function in the page, on its Game. */
  ask<Args extends unknown[], Result>(
    read: PageFunction<Args, Result>,
    ...args: Args
  ): Promise<Awaited<Result>> {
    return this.page.evaluate(`globalThis.endPause?.(), ${callOnGame(read, args)}`) as Promise<
      Awaited<Result>
    >;
  }

  async until<Args extends unknown[]>(condition: PageFunction<Args, unknown>, ...args: Args): Promise<void> {
    await this.page.waitForFunction(callOnGame(condition, args), { polling: 50 });
  }

  /** Waits for the world, and for the code of every panel. */
  async loaded(): Promise<void> {
    await this.until((game) => game.status.loading.value === null);
    await this.ask((game) => game.prefetch());
  }

  /** Waits until a screenshot would show the voxels and the water as they are now. The frame may have been skipped. */
  async settled(): Promise<void> {
    await this.passSettledFrame();
    // A change of the view, such as a cut-away, starts its work only in the next frame.
    if (!(await this.ask((game) => game.view?.settled))) await this.passSettledFrame();
    await this.ask((game) => game.stage!.graphics.idle());
  }

  private async passSettledFrame(): Promise<void> {
    await this.until((game) => game.replica.outbox.commands.length === 0 && game.view?.settled);
    const before = await this.ask((game) => (game.stage!.invalidate(), game.stage!.framesDrawn));
    await this.until((game, before) => game.stage!.framesDrawn > before, before);
  }

  /** Waits until the voxels and the water as they are now have reached the screen. */
  async drawn(): Promise<void> {
    await this.settled();
    await renderSkippedFrame(this.page);
  }

  /** Stops or resumes rendering, which takes most of a test's time. The water, the camera and the panels run on. */
  async setDrawing(isOn: boolean): Promise<void> {
    await this.until((game) => game.stage);
    await this.ask((game, isOn) => {
      const { renderer } = game.stage!.graphics;
      if (isOn) Reflect.deleteProperty(renderer, 'render');
      else renderer.render = () => undefined;
    }, isOn);
  }

  /** Returns where a point of the world is on the page, in CSS pixels. */
  locate(point: number[]): Promise<[number, number]> {
    return this.ask((game, point): [number, number] => {
      const { x, y } = game.rig.target.clone().fromArray(point).project(game.rig.camera);
      return [((1 + x) * innerWidth) / 2, ((1 - y) * innerHeight) / 2];
    }, point);
  }

  async clickAt(point: number[]): Promise<void> {
    await this.page.mouse.click(...(await this.locate(point)));
  }

  /** Drags in a single jump, as a fast hand does. */
  async drag(from: number[], to: number[]): Promise<void> {
    const [start, end] = [await this.locate(from), await this.locate(to)];
    await this.page.mouse.move(...start);
    await this.page.mouse.down();
    await this.page.mouse.move(...end);
    await this.page.mouse.up();
  }

  /** Presses a key with any pair of `key` and `code`, to imitate any layout. Returns a function that releases it. */
  async holdKey(
    key: string,
    code: string,
    { ctrl = false, shift = false } = {},
  ): Promise<() => Promise<void>> {
    const session = await this.page.createCDPSession();
    const event = { key, code, modifiers: 2 * Number(ctrl) + 8 * Number(shift) };
    await session.send('Input.dispatchKeyEvent', { type: 'rawKeyDown', ...event });
    return () => session.send('Input.dispatchKeyEvent', { type: 'keyUp', ...event });
  }

  async tapKey(...key: Parameters<Tab['holdKey']>): Promise<void> {
    const release = await this.holdKey(...key);
    await release();
  }

  /** Waits for an element and clicks it. If the page replaces the element meanwhile, this finds it again. */
  async click(selector: string): Promise<void> {
    // A locator's other checks each wait for rendered frames, which are slow in software.
    await this.page
      .locator(selector)
      .setEnsureElementIsInTheViewport(false)
      .setWaitForStableBoundingBox(false)
      .setWaitForEnabled(false)
      .click();
  }

  /** Clicks the button with this `aria-label`. */
  async press(label: string): Promise<void> {
    await this.click(`button[aria-label="${label}"]`);
  }

  /** Clicks the button with this text. */
  async choose(text: string): Promise<void> {
    await this.click(`button::-p-text(${text})`);
  }

  /** Clicks the button with this text in the open dialog. */
  async confirm(text: string): Promise<void> {
    await this.click(`dialog button:enabled::-p-text(${text})`);
  }

  /** Drops a file on the page. */
  drop(...files: { name: string; bytes: Iterable<number> }[]): Promise<void> {
    return this.page.evaluate(
      (files) => {
        const dataTransfer = new DataTransfer();
        for (const { name, bytes } of files) dataTransfer.items.add(new File([Uint8Array.from(bytes)], name));
        document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }));
      },
      files.map(({ name, bytes }) => ({ name, bytes: [...bytes] })),
    );
  }

  /** Moves a slider with the keyboard. */
  async slide(label: string, key: KeyInput, times = 1): Promise<void> {
    const slider = await this.page.waitForSelector(`input[aria-label="${label}"]`);
    for (let i = 0; i < times; i++) await slider!.press(key);
  }

  async lookAt(target: number[], from: number[]): Promise<void> {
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

  text(): Promise<string> {
    return this.page.evaluate(() => document.body.innerText);
  }

  /** Returns the mean colour of 5 × 5 pixels around a point of the world. It asks the page for no new frame. */
  async colorAt(point: number[]): Promise<Color> {
    const { data, channels, width } = decode(await this.page.screenshot({ optimizeForSpeed: true }));
    const [x, y] = (await this.locate(point)).map(Math.round);
    const sum = [0, 0, 0];
    for (let i = 0; i < 25; i++) {
      const at = ((y - 2 + Math.floor(i / 5)) * width + x - 2 + (i % 5)) * channels;
      for (const channel of [0, 1, 2]) sum[channel] += data[at + channel] / 25;
    }
    return { red: sum[0], green: sum[1], blue: sum[2] };
  }

  close(): Promise<void> {
    return this.page.browserContext().close();
  }
}

function callOnGame<Args extends unknown[]>(call: PageFunction<Args, unknown>, args: Args): string {
  return `(() => {
    const game = globalThis[Symbol.for('spillway.game')];
    return game && (${String(call)})(game, ...${JSON.stringify(args)});
  })()`;
}

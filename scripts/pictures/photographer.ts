/** A server of the built product, and a browser that shows its worlds on this machine's GPU with no panels. */
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Browser } from 'puppeteer-core';
import { launchBrowser } from '../../e2e/support/browser';
import { Tab, type TabOptions } from '../../e2e/support/tab';
import type * as Spillway from '../../packages/server/src/api/types';

export class Photographer {
  private constructor(
    private readonly spillway: typeof Spillway,
    private readonly server: Spillway.Server,
    private readonly browser: Browser,
    private readonly data: string,
  ) {}

  /** `product` is the folder that holds `dist`. */
  static async start(product: string, { software = false } = {}): Promise<Photographer> {
    const spillway = (await import(pathToFileURL(resolve(product, 'dist/index.js')).href)) as typeof Spillway;
    const data = await mkdtemp(join(tmpdir(), 'spillway-pictures-'));
    const server = await spillway.startServer({ port: 0, data });
    const browser = await launchBrowser({ webgpu: !software, realGpu: !software });
    return new Photographer(spillway, server, browser, data);
  }

  /** Creates a paused world, and a player who sets its scene. */
  async createWorld(options: Spillway.WorldOptions): Promise<{ link: string; player: Spillway.Player }> {
    const link = await this.server.createWorld(options);
    const player = await this.spillway.connect(link, { name: 'Photographer' });
    await player.configure({ speed: 0 });
    return { link, player };
  }

  async visit(link: string, options: TabOptions): Promise<Tab> {
    const tab = await Tab.visit(this.browser, link.replace('/#', '/?quality=high#'), options);
    await tab.until(({ stage, status, view }) => {
      return stage?.hasShownWorld && status.loading.value === null && view?.terrain.settled;
    });
    await tab.page.evaluate(`document.getElementById('ui').style.display = 'none'`);
    await tab.ask(({ rig }) => rig.ignorePanels(true));
    return tab;
  }

  /** Closes a tab, and throws if its page has reported an error. */
  async leave(tab: Tab): Promise<void> {
    await tab.close();
    if (tab.errors.length > 0) throw new Error(`The page reported: ${tab.errors.join('\n')}`);
  }

  async close(): Promise<void> {
    await this.browser.close();
    await this.server.close();
    await rm(this.data, { recursive: true });
  }
}

/** Lets the world run until a tab has watched so many more ticks. */
export async function watch(tab: Tab, ticks: number): Promise<void> {
  const now = await tab.ask(({ replica }) => replica.world?.tick ?? 0);
  await tab.until(({ replica }, tick) => (replica.world?.tick ?? 0) >= tick, now + ticks);
}

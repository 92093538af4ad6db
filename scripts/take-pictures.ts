/**
 * Takes the gallery's pictures from the built page: `npx tsx scripts/take-pictures.ts [terrain or challenge…]`.
 * Run `npm run build` first, and again afterwards to put the new pictures in the page.
 */
import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Browser, Page } from 'puppeteer-core';
import { launchBrowser } from '../e2e/support/browser';
import { Tab } from '../e2e/support/tab';
import type * as Spillway from '../packages/server/src/api/types';
import { GALLERY_SCENES, type Scene, worldOf } from './pictures/scenes';

const FOLDER = new URL('../packages/client/src/ui/pictures/', import.meta.url);
const VIEWPORT = { width: 480, height: 300 };
const MAX_BYTES = 28_000;
/** How many ticks pass between two of a scene's rendered frames. */
const TICKS_PER_FRAME = 15;

/** Takes a screenshot at the best quality that fits in MAX_BYTES. */
async function jpegOf(page: Page): Promise<Uint8Array> {
  for (let quality = 92; ; quality -= 6) {
    const bytes = await page.screenshot({ type: 'jpeg', quality });
    if (bytes.length <= MAX_BYTES || quality <= 44) return bytes;
  }
}

async function takePicture(
  browser: Browser,
  link: string,
  player: Spillway.Player,
  scene: Scene,
): Promise<Uint8Array> {
  await player.configure({ speed: 0 });
  await scene.play?.(player);
  const tab = await Tab.visit(browser, link.replace('/#', '/?quality=high#'), { viewport: VIEWPORT });
  await tab.page.evaluate(`document.getElementById('ui').style.display = 'none'`);
  await tab.drawn();
  // Hiding the panels has shrunk the area that they leave clear to nothing.
  await tab.ask(({ rig }) => {
    rig.clearArea = { x: 0, y: 0, width: innerWidth, height: innerHeight };
    rig.update(1000);
  });
  await tab.lookAt(scene.target, scene.from);
  for (let frame = 0; frame < (scene.frames ?? 1); frame++) {
    await player.step(TICKS_PER_FRAME);
    await tab.drawn();
  }
  const bytes = await jpegOf(tab.page);
  if (tab.errors.length > 0) throw new Error(`The page reported: ${tab.errors.join('\n')}`);
  await tab.close();
  return bytes;
}

const ALL_SCENES = Object.entries(GALLERY_SCENES) as [keyof typeof GALLERY_SCENES, Scene][];
const requested = process.argv.slice(2);
const unknown = requested.find((name) => !(name in GALLERY_SCENES));
if (unknown) {
  console.error(
    `There is no scene "${unknown}". Choose from ${ALL_SCENES.map(([name]) => name).join(', ')}.`,
  );
  process.exit(1);
}

const { connect, startServer } = (await import(
  new URL('../dist/index.js', import.meta.url).href
)) as typeof Spillway;
await mkdir(FOLDER, { recursive: true });
const browser = await launchBrowser({ webgpu: false });
const data = await mkdtemp(join(tmpdir(), 'spillway-pictures-'));
const server = await startServer({ port: 0, data });
try {
  for (const [name, scene] of ALL_SCENES.filter(
    ([name]) => requested.length === 0 || requested.includes(name),
  )) {
    const link = await server.createWorld(worldOf(name));
    const player = await connect(link, { name: 'Photographer' });
    const bytes = await takePicture(browser, link, player, scene).finally(() => player.close());
    await writeFile(new URL(`${name}.jpg`, FOLDER), bytes);
    console.log(`${name}.jpg: ${Math.round(bytes.length / 1000)} kB`);
  }
} finally {
  await browser.close();
  await server.close();
  await rm(data, { recursive: true });
}

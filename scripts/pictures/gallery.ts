import { setTimeout as sleep } from 'node:timers/promises';
import type { Page } from 'puppeteer-core';
import type { Photographer } from './photographer';
import { GALLERY_SCENES, worldOf } from './scenes';

/** The world is drawn at twice this size, which smooths its edges. */
const VIEWPORT = { width: 480, height: 300 };
const MAX_BYTES = 28_000;
/** Foam and spray gather only while a page watches the world run. */
const WATCHED_MS = 3000;

/** Takes a screenshot at the best quality that fits in MAX_BYTES. */
async function jpegOf(page: Page): Promise<Uint8Array> {
  for (let quality = 92; ; quality -= 6) {
    const bytes = await page.screenshot({ type: 'jpeg', quality });
    if (bytes.length <= MAX_BYTES || quality <= 44) return bytes;
  }
}

/** Returns a world's picture for the gallery, as a JPEG. */
export async function photograph(
  photographer: Photographer,
  name: keyof typeof GALLERY_SCENES,
): Promise<Uint8Array> {
  const scene = GALLERY_SCENES[name];
  const { link, player } = await photographer.createWorld(worldOf(name));
  await scene.play?.(player);
  const tab = await photographer.visit(link, { viewport: VIEWPORT, pixelRatio: 2 });
  await tab.lookAt(scene.target, scene.from);
  await player.configure({ speed: 1 });
  await sleep(WATCHED_MS);
  const bytes = await jpegOf(tab.page);
  await photographer.leave(tab);
  await player.close();
  return bytes;
}

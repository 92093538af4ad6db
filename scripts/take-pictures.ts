/**
 * Takes the gallery's pictures and the README's from the built page, on this machine's GPU:
 * `npx tsx scripts/take-pictures.ts [terrain, challenge or "readme"…] [--software]`.
 * Run `npm run build` first, and again afterwards to put the new pictures in the page.
 */
import { rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { writeAnimation } from './pictures/animation';
import { recordFlood } from './pictures/flood-video';
import { photograph } from './pictures/gallery';
import { Photographer } from './pictures/photographer';
import { GALLERY_SCENES } from './pictures/scenes';
import { root } from './stamps.js';

const NAMES = [...Object.keys(GALLERY_SCENES), 'readme'];

async function takeGalleryPicture(name: keyof typeof GALLERY_SCENES): Promise<void> {
  const file = join(root, 'packages/client/src/ui/pictures', `${name}.jpg`);
  await writeFile(file, await photograph(photographer, name));
}

async function takeReadmePicture(): Promise<void> {
  const video = join(root, 'dist/flood.video');
  await writeFile(video, await recordFlood(photographer));
  writeAnimation(video, join(root, 'docs/pictures/flood.webp'));
  await rm(video);
}

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { software: { type: 'boolean', default: false } },
});
const unknown = positionals.find((name) => !NAMES.includes(name));
if (unknown) {
  console.error(`There is no scene "${unknown}". Choose from ${NAMES.join(', ')}.`);
  process.exit(1);
}

const photographer = await Photographer.start(root, values);
try {
  for (const name of positionals.length > 0 ? positionals : NAMES) {
    await (name === 'readme' ? takeReadmePicture() : takeGalleryPicture(name as keyof typeof GALLERY_SCENES));
    console.log(`Took the picture of ${name}.`);
  }
} finally {
  await photographer.close();
}

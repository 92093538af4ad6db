/**
 * Times the frames of the gallery's worlds in flood, in the built page on a real GPU. Bundled, it needs only the
 * product's folder and a Chromium.
 */
import assert from 'node:assert';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { parseArgs } from 'node:util';
import { launchBrowser } from '../e2e/support/browser';
import type * as Spillway from '../packages/server/src/api/types';
import { GALLERY_SCENES, worldOf } from '../scripts/pictures/scenes';
import { timeEffects, TRIALS } from './gallery/effect-costs';
import { LONG_FRAME_MS, play } from './gallery/play';
import { Visit } from './gallery/visit';
import { addRow, figure, printTable } from './report';

type SceneName = keyof typeof GALLERY_SCENES;

const USAGE = `Usage: gallery-bench PRODUCT_FOLDER [WORLD…] [options]
  --webgl2          Draw with WebGL2, and not with WebGPU
  --seconds 4       How long to use each world
  --effects         Lift the cap on the frame rate, and time each effect on and off
  --quality high    The page's quality
  --size 1440x900   The window
  --software        Draw without a GPU
Worlds: ${Object.keys(GALLERY_SCENES).join(', ')}`;
/** A screen of 60 Hz shows a little under 60 frames a second over a short run. */
const MIN_FRAMES_PER_SECOND = 58;
const STORM = { rain: 3, seconds: 600 };

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    webgl2: { type: 'boolean', default: false },
    seconds: { type: 'string', default: '4' },
    effects: { type: 'boolean', default: false },
    quality: { type: 'string', default: 'high' },
    size: { type: 'string', default: '1440x900' },
    software: { type: 'boolean', default: false },
  },
});
const [product, ...asked] = positionals;
const names = (asked.length > 0 ? asked : Object.keys(GALLERY_SCENES)) as SceneName[];
const [seconds, width, height] = [options.seconds, ...options.size.split('x')].map(Number);
if (!product || !names.every((name) => name in GALLERY_SCENES) || !(seconds > 0 && width > 0 && height > 0)) {
  console.error(USAGE);
  process.exit(1);
}

const { connect, startServer } = (await import(
  pathToFileURL(resolve(product, 'dist/index.js')).href
)) as typeof Spillway;

/** Opens a world at the moment of its picture, running on under a storm, and with every tool allowed. */
async function visitInFlood(name: SceneName): Promise<{ visit: Visit; close(): Promise<void> }> {
  const [scene, world] = [GALLERY_SCENES[name], worldOf(name)];
  const link = await server.createWorld(world.challenge ? world : { terrain: world.terrain });
  const player = await connect(link);
  await player.configure({ speed: 0 });
  await scene.play?.(player);
  if (world.challenge) await player.edit({ tool: 'endChallenge' });
  await player.storm(STORM);
  await player.configure({ speed: 1 });
  // The scene's camera is for a planet of the scene's size, and this one has the gallery's.
  const camera = scene.planet ? GALLERY_SCENES.planet : scene;
  const visit = await Visit.open(browser, link, camera, { width, height, quality: options.quality });
  const { backend, software } = await visit.ask(({ game }) => {
    const { backend, software } = game.stage?.graphics ?? {};
    return { backend, software };
  });
  assert(backend === (options.webgl2 ? 'WebGL2' : 'WebGPU'), `The page draws with ${backend}.`);
  assert(options.software || !software, 'The browser found no GPU. To draw without one, add --software.');
  return {
    visit,
    async close() {
      await visit.close();
      await player.configure({ speed: 0 });
      await player.close();
    },
  };
}

async function addPlay(name: SceneName, visit: Visit): Promise<void> {
  const { pictureMs, framesPerSecond, longestMs, longFrames, compiledLate } = await play(visit, seconds);
  const figures = [pictureMs / 1000, framesPerSecond, longestMs, longFrames.length, compiledLate.length];
  addRow(rows, [name, ...figures.map(figure)]);
  for (const line of longFrames.slice(0, 12)) console.error(`    ${line}`);
  if (compiledLate.length > 0) console.error(`    Compiled late: ${compiledLate.join('; ')}`);
  if (longFrames.length > 0 || framesPerSecond < MIN_FRAMES_PER_SECOND) process.exitCode = 1;
}

async function addEffects(name: SceneName, visit: Visit): Promise<void> {
  const times = await timeEffects(visit, seconds);
  addRow(rows, [name, ...Object.keys(TRIALS).map((_, i) => (i < times.length ? figure(times[i]) : ''))]);
}

const rows = [
  options.effects
    ? ['World', ...Object.keys(TRIALS)]
    : [
        'World',
        'First picture, s',
        'Frames a second',
        'Longest, ms',
        `Over ${LONG_FRAME_MS} ms`,
        'Compiled late',
      ],
];
const data = await mkdtemp(join(tmpdir(), 'spillway-bench-'));
const server = await startServer({ port: 0, data });
const browser = await launchBrowser({
  webgpu: !options.webgl2,
  realGpu: !options.software,
  uncapped: options.effects,
});
try {
  for (const name of names) {
    try {
      const flood = await visitInFlood(name);
      await (options.effects ? addEffects : addPlay)(name, flood.visit).finally(() => flood.close());
    } catch (error) {
      console.error(`${name} failed: ${(error as Error).message}`);
      process.exitCode = 1;
    }
  }
} finally {
  await browser.close();
  await server.close();
  await rm(data, { recursive: true });
}
const setting = `${options.webgl2 ? 'WebGL2' : 'WebGPU'}, ${width} × ${height}, ${options.quality} quality`;
printTable(`${options.effects ? 'Milliseconds a frame' : 'The gallery in flood'}: ${setting}`, rows);

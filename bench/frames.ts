/** Times rendered frames of the largest world in the real page, against those of the first world. */
import type { Browser, Page } from 'puppeteer-core';
import { launchBrowser } from '../e2e/support/browser';
import type { Game } from '../packages/client/src/session/game';
import { connect } from '../packages/server/src/api/player';
import { demand } from '../tests/kernels/check';
import { withHost } from './host';
import { addRow, figure, printTable } from './report';

const WORLDS = { 'The first, 256²': ['valley'], 'The largest, 1024²': ['valley', '--size', '1024,256,1024'] };
/** How far the camera is from its target, in voxels. Null is the opening view, which shows the whole world. */
const VIEWS = { Whole: null, Close: 60 };
const VIEWPORT = { width: 640, height: 400 };
const FRAMES = 8;

interface Sample {
  draws: number;
  triangles: number;
  frameMs: number;
}

/** Runs in the page. The camera orbits, and the water is animated for every rendered frame. */
async function drawFrames(distance: number | null, count: number): Promise<Sample> {
  const { stage, view, rig } = (globalThis as unknown as Record<symbol, Game>)[Symbol.for('spillway.game')];
  if (!stage || !view) throw new Error('The page shows no world.');
  const gl = stage.graphics.renderer.domElement.getContext('webgl2');
  const nextFrame = (): Promise<number> => new Promise(requestAnimationFrame);
  const finish = async (): Promise<number> => {
    gl?.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
    await stage.graphics.idle();
    return performance.now();
  };
  const offset = rig.camera.position.clone().sub(rig.target);
  if (distance) rig.camera.position.copy(rig.target).add(offset.setLength(distance));
  do await nextFrame().then(nextFrame);
  while (!view.settled);

  const sample = { draws: 0, triangles: 0, frameMs: 0 };
  const startMs = await finish();
  for (let frame = 0; frame < count; frame++) {
    rig.camera.position.copy(rig.target).add(offset.applyAxisAngle(rig.camera.up, 0.002));
    view.animator.dirty = true;
    const before = stage.framesDrawn;
    while (stage.framesDrawn === before) await nextFrame();
    sample.draws += stage.lastDrawn.drawCalls / count;
    sample.triangles += stage.lastDrawn.triangles / count;
  }
  return { ...sample, frameMs: ((await finish()) - startMs) / Math.max(count, 1) };
}

async function sampleView(page: Page, distance: number | null): Promise<Sample & { threadMs: number }> {
  const session = await page.createCDPSession();
  await session.send('Performance.enable', { timeDomain: 'threadTicks' });
  const busyMs = async (): Promise<number> => {
    const { metrics } = await session.send('Performance.getMetrics');
    return 1000 * (metrics.find(({ name }) => name === 'TaskDuration')?.value ?? NaN);
  };
  await page.evaluate(drawFrames, distance, 0);
  const before = await busyMs();
  const sample = await page.evaluate(drawFrames, distance, FRAMES);
  demand(sample.triangles > 0, 'Nothing was drawn.');
  return { ...sample, threadMs: ((await busyMs()) - before) / FRAMES };
}

async function openPaused(browser: Browser, link: string): Promise<Page> {
  const player = await connect(link);
  await player.configure({ speed: 0 });
  await player.close();
  const page = await (await browser.createBrowserContext()).newPage();
  await page.setViewport(VIEWPORT);
  await page.goto(link);
  const game = `globalThis[Symbol.for('spillway.game')]`;
  await page.waitForFunction(`${game}?.view && ${game}.status.loading.value === null`, { timeout: 0 });
  return page;
}

export async function benchFrames(): Promise<void> {
  const browser = await launchBrowser({ webgpu: false });
  const rows = [['World', 'View', 'Draws', 'Triangles', 'Main thread, ms', 'Frame, ms', 'Against the first']];
  const firstMs = new Map<string, number>();
  try {
    for (const [name, world] of Object.entries(WORLDS)) {
      await withHost(world, async ({ link }) => {
        const page = await openPaused(browser, link.href);
        for (const [view, distance] of Object.entries(VIEWS)) {
          const { draws, triangles, threadMs, frameMs } = await sampleView(page, distance);
          const peerMs = firstMs.get(view) ?? frameMs;
          firstMs.set(view, peerMs);
          addRow(rows, [
            name,
            view,
            ...[draws, triangles, threadMs, frameMs].map(figure),
            `${figure(frameMs / peerMs)}×`,
          ]);
        }
        await page.browserContext().close();
      });
    }
  } finally {
    await browser.close();
  }
  printTable('Whole frames on WebGL2. Aim: 16 times the world in at most twice the time', rows);
}

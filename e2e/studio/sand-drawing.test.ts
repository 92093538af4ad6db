import { expect, test } from 'vitest';
import { box, expectInSync, useHarness } from '../support/harness';
import { brightness, readColors, readPixels } from '../support/picture';
import { drawSand, expectSeen, holdStill, isGreen, isSandy, SHOWROOM, SMALL_VIEW } from '../support/showroom';

const harness = useHarness();

const grid = (valueAt) => Array.from({ length: 48 * 32 }, (_, i) => valueAt(i % 48, Math.floor(i / 48)));

// Each back end takes one of the two qualities, whose shaders differ.
test.each([
  ['WebGPU', {}],
  ['WebGL2', { quality: 'high' }],
])('%s draws sand, dry and wet, and the mud in a flood', async (backend, quality) => {
  // A bed of sand with its top at 4 covers black ground, which has a step under it at x = 16. At the back is a flume.
  const ground = grid((x, z) => (z === 7 ? 6 : x >= 16 && x < 40 && z > 7 ? 2 : 1));
  const sand = grid((x, z) => (z < 7 ? 1 : z > 7 && x < 40 ? 4 - ground[z * 48 + x] : 0));
  // A film that is too thin to see wets one corner of the bed.
  const water = grid((x, z) => (z < 7 && x < 16 ? 5.5 : z > 7 && z < 22 && x < 8 ? 4.012 : 0));
  const { link, bot } = await harness.createWorld({ ...SHOWROOM, ground, sand, water });
  await bot.configure({ erosion: 0 });
  await bot.edit({ tool: 'paint', shape: box([0, 0, 0], [47, 6, 31]), color: '#101010' });
  await bot.edit({ tool: 'sand', at: [22, 4, 26], radius: 3, amount: 0, binding: 'grass' });
  await bot.edit({ tool: 'sandTower', at: [33, 4, 26], radius: 2, level: 8 });
  await bot.step(60);
  const tab = await harness.join(backend, link, { ...SMALL_VIEW, ...quality });
  // The bridge gives the sand under it other basins, so a mesh that is already there has to follow.
  await bot.edit({ tool: 'add', shape: box([0, 9, 27], [9, 9, 29]), color: '#101010' });
  await expectInSync(tab, bot);
  await holdStill(tab);
  await tab.lookAt([24, 3, 17], [24, 44, 50]);

  const points = {
    top: [12, 4, 18],
    side: [24, 2.8, 32],
    underBridge: [5, 4, 29],
    grass: [22.5, 4, 26.5],
    tower: [33.5, 8, 26.5],
  };
  const sandy = (name) => ({ isSeen: (colors) => isSandy(colors[name]), setDrawn: drawSand });
  await expectSeen(tab, points, {
    'the top of the sand': sandy('top'),
    "its side at the world's rim": sandy('side'),
    'sand under a bridge': sandy('underBridge'),
    'a tower': sandy('tower'),
    grass: { isSeen: ({ grass }) => isGreen(grass), setDrawn: drawSand },
  });

  // The black ground would show through any crack over the step, or between two tiles.
  const seams = await readPixels(tab, { step: [16, 4, 18], tiles: [32, 4, 16] }, 6);
  expect(Object.values(seams).flatMap((pixels) => pixels.filter((pixel) => !isSandy(pixel)))).toEqual([]);

  const flood = [20, 3.5, 2];
  const before = await readColors(tab, { dry: points.top, wet: [3.5, 4, 16], flood });
  expect(isSandy(before.wet)).toBe(true);
  expect(brightness(before.wet)).toBeLessThan(0.85 * brightness(before.dry));
  expect(before.flood.blue).toBeGreaterThan(before.flood.red);
  await bot.configure({ erosion: 2 });
  await bot.edit({ tool: 'sand', at: [24, 4, 16], radius: 4, amount: -9 });
  await bot.step(1);
  await expectInSync(tab, bot);
  const after = await readColors(tab, { flood, pit: [24.5, 2, 16] });
  expect(after.flood.red).toBeGreaterThan(after.flood.blue + 25);
  expect(brightness(after.pit)).toBeLessThan(50);

  // A cut level with the step leaves sand only below it.
  await tab.ask(({ viewState }) => void (viewState.cut.value = 2));
  const cut = await readColors(tab, { gone: [33.5, 2, 26.5], left: [10, 2, 18] });
  expect([isSandy(cut.gone), isSandy(cut.left)]).toEqual([false, true]);
});

import { describe, expect, test } from 'vitest';
import { box, expectInSync, useHarness } from '../support/harness';
import { brightness, readColors, readPixels } from '../support/picture';
import {
  buildShowroom,
  drawGlass,
  drawMap,
  drawSand,
  drawSolids,
  drawWater,
  expectCutaway,
  expectMap,
  expectMaterials,
  expectParticles,
  expectSeen,
  holdStill,
  isGreen,
  isSandy,
  SHOWROOM,
  SMALL_VIEW,
} from '../support/showroom';

const harness = useHarness();

describe.each(['WebGPU', 'WebGL2'])('%s', (backend) => {
  test('draws every material, water, the cut-away, the map and particles', async () => {
    const { link, bot } = await harness.createWorld(SHOWROOM);
    await buildShowroom(bot);
    const tab = await harness.join(backend, link, SMALL_VIEW);
    await expectMaterials(tab);
    await expectCutaway(tab);
    await expectMap(tab);
    await expectParticles(tab, bot);
  });

  // High quality has other shaders, which a page chooses by itself only on a real GPU.
  test('draws every material and water at high quality', async () => {
    const { link, bot } = await harness.createWorld(SHOWROOM);
    await buildShowroom(bot);
    await expectMaterials(await harness.join(backend, link, { ...SMALL_VIEW, quality: 'high' }));
  });

  test('draws a fine bed as one lit slope, under thin water and when cut away', async () => {
    // A river 0.1 deep runs down a slope of 1 in 100, which passes a whole voxel at x = 24. A ridge rises beside it.
    const heightAt = (x, z) => 3.24 - x / 100 + Math.max(0, 7 - Math.abs(z - 8)) * 0.9;
    const ground = Array.from({ length: 48 * 32 }, (_, i) => heightAt(i % 48, Math.floor(i / 48)));
    const water = ground.map((height, i) => (i >= 48 * 20 ? height + 0.1 : 0));
    const { link, bot } = await harness.createWorld({ ...SHOWROOM, ground, water });
    const tab = await harness.join(backend, link, { ...SMALL_VIEW, quality: 'high' });
    await holdStill(tab);
    await tab.lookAt([24, 3, 17], [24, 32, 44]);
    const on = (x, z) => [x + 0.5, heightAt(x, z), z + 0.5];
    const points = { river: on(24, 27), bank: on(24, 17), slope: on(24, 12) };
    const spreadOf = (pixels) => Math.max(...pixels.map(brightness)) - Math.min(...pixels.map(brightness));
    const { river, bank, slope } = await readPixels(tab, points, 5);
    expect(river.filter((pixel) => !(pixel.blue > pixel.red))).toEqual([]);
    expect(Math.max(spreadOf(bank), spreadOf(slope))).toBeLessThan(8);
    const lit = await readColors(tab, points);
    expect(Math.abs(brightness(lit.slope) - brightness(lit.bank))).toBeGreaterThan(4);

    await tab.ask(({ viewState }) => void (viewState.cut.value = 5));
    const { cut } = await readColors(tab, { cut: [24.5, 5, 8.5] });
    expect(Math.abs(brightness(cut) - brightness(lit.bank))).toBeLessThan(5);
    await tab.ask(({ viewState }) => void (viewState.cut.value = null));

    // Voxels in place of the bed show the steps that the checks above would catch.
    await bot.edit({ tool: 'remove', shape: box([0, 5, 12], [47, 9, 12]) });
    // A new kind of ground under the river must reach this back end and leave its water.
    await bot.edit({ tool: 'paint', shape: box([0, 0, 24], [47, 5, 31]), color: '#b9a582', kind: 'grass' });
    await expectInSync(tab, bot);
    expect(spreadOf((await readPixels(tab, points, 5)).slope)).toBeGreaterThan(20);
  });

  test("draws a planet's land, glass, sand and sea, and its map", async () => {
    const { link, bot } = await harness.createWorld({ terrain: 'ocean', planet: { side: 32 } });
    const [island, tower, sea, dune] = [
      [0, -20],
      [0, 20],
      [30, 0],
      [-28, 0],
    ].map((coordinates) => bot.world.cellAt(...coordinates));
    const top = sea[1] + Math.ceil(bot.world.waterDepth(...sea)) + 1;
    for (const [[x, , z], color, material] of [
      [island, '#20b020', 'matte'],
      [tower, '#e020e0', 'glass'],
    ])
      await bot.edit({ tool: 'add', shape: box([x - 3, 0, z - 3], [x + 3, top, z + 3]), color, material });
    await bot.edit({ tool: 'sandTower', at: dune, radius: 3, level: top + 1 });
    // Each block has lifted the water that it displaced.
    await bot.edit({
      tool: 'drain',
      shape: { box: [[0, top, 0], bot.world.size.map((length) => length - 1)] },
    });
    const tab = await harness.join(backend, link, {
      viewport: { width: 160, height: 160 },
      pixelRatio: 1,
      quality: 'high',
    });
    await holdStill(tab);
    const drawnAt = ([x, , z], y) =>
      tab.ask(({ rig }, cell) => rig.space.toDrawn(cell), [x + 0.5, y, z + 0.5]);
    const points = async () => ({
      island: await drawnAt(island, top + 1),
      tower: await drawnAt(tower, top + 1),
      dune: await drawnAt(dune, top + 1),
      sea: await drawnAt(sea, sea[1] + bot.world.waterDepth(...sea)),
    });
    const middle = await drawnAt(bot.world.cellAt(0, 0), top);
    await tab.lookAt(
      [0, 0, 0],
      middle.map((each) => 2.6 * each),
    );
    await expectSeen(tab, await points(), {
      land: { isSeen: ({ island }) => isGreen(island), setDrawn: drawSolids },
      glass: {
        isSeen: ({ tower }) => Math.min(tower.red, tower.blue) > tower.green + 40,
        setDrawn: drawGlass,
      },
      sand: { isSeen: ({ dune }) => isSandy(dune), setDrawn: drawSand },
      sea: { isSeen: ({ sea }) => sea.blue > sea.red + 60, setDrawn: drawWater },
    });

    await tab.ask(({ viewState }) => void (viewState.map.value = true));
    await expectSeen(tab, await points(), {
      'the sea on the map': { isSeen: ({ sea }) => sea.blue > sea.red + 60, setDrawn: drawMap },
      'land on the map': {
        isSeen: ({ island, sea }) => brightness(island) > brightness(sea) + 40,
        setDrawn: drawMap,
      },
    });
  });
});

import { expect, test } from 'vitest';
import { compilationsOf, logCompilations } from '../support/compile-log';
import { box, expectText, MEDIUM_VIEW, useHarness } from '../support/harness';

const harness = useHarness();

/**
 * Runs in the page. It hides the name of the software renderer, so that the page behaves as on a real GPU. It also
 * drops the draw calls, which are all that is slow here, and notes the first draw with each program, as that is when a
 * driver builds its pipeline.
 */
function imitateGpu(): void {
  const { prototype } = WebGL2RenderingContext;
  const { getParameter } = prototype;
  prototype.getParameter = function (name) {
    const value = getParameter.call(this, name);
    return typeof value === 'string' ? value.replace(/swiftshader|llvmpipe/gi, 'Card') : value;
  };
  const drawn = new Set<unknown>();
  const { useProgram } = prototype;
  let program: unknown;
  prototype.useProgram = function (next) {
    useProgram.call(this, (program = next));
  };
  for (const draw of ['drawArrays', 'drawElements', 'drawArraysInstanced', 'drawElementsInstanced'])
    prototype[draw] = () => {
      if (!drawn.has(program)) globalThis.compilations.push({ atMs: performance.now(), what: 'first draw' });
      drawn.add(program);
    };
}

test('on a GPU nothing is compiled after the first picture, whatever is used and at any quality', async () => {
  const { link, bot } = await harness.createWorld({ size: [32, 16, 32], terrain: 'empty' });
  await bot.edit({ tool: 'add', shape: box([0, 0, 0], [31, 1, 31]), color: '#88aa66' });
  const tab = await harness.visit('WebGL2', link, {
    ...MEDIUM_VIEW,
    pixelRatio: 0.1,
    quality: 'medium',
    skipsFrames: false,
    async prepare(page) {
      await page.evaluateOnNewDocument(imitateGpu);
      await logCompilations(page);
    },
  });
  await tab.until(({ stage }) => stage?.hasShownWorld && stage.pipelines.pending === 0);
  const ahead = await compilationsOf(tab.page);
  expect(ahead.filter(({ what }) => what === 'linkProgram').length).toBeGreaterThan(15);
  // Each program that is linked ahead has also drawn.
  const countOf = (kind: string) => ahead.filter(({ what }) => what === kind).length;
  expect(countOf('first draw')).toBe(countOf('linkProgram'));
  const drawFrames = async () => {
    await tab.until(({ view, replica }) => view.terrain.settled && replica.outbox.commands.length === 0);
    const before = await tab.ask(({ stage }) => stage.framesDrawn);
    await tab.until(({ stage }, before) => stage.framesDrawn > before + 1, before);
  };

  await tab.ask(({ viewState }) => void (viewState.statistics.value = true));
  await expectText(tab, 'Medium, 3 of 6 effects');
  await tab.press('View');
  await tab.choose('High');
  await expectText(tab, 'High, 6 of 6 effects');
  expect(await tab.page.evaluate(() => localStorage['spillway.1.quality'])).toBe('"high"');

  await bot.edit({ tool: 'add', shape: box([4, 2, 4], [8, 6, 4]), color: '#aaddff', material: 'glass' });
  await bot.edit({ tool: 'add', shape: box([4, 2, 8], [5, 3, 9]), color: '#ffcc66', material: 'glow' });
  await bot.edit({ tool: 'sand', at: [22, 2, 22], radius: 4, amount: 3 });
  await bot.edit({ tool: 'flood', shape: box([0, 2, 0], [31, 3, 31]) });
  await bot.place({ kind: 'pump', at: [10, 2, 10], to: [14, 2, 10] });
  await bot.place({ kind: 'wheel', at: [10, 2, 20] });
  await bot.place({ kind: 'boat', at: [16, 4, 16] });
  await bot.storm({ rain: 3, seconds: 60 });
  await bot.step(5);
  await tab.until(
    ({ view }) => view.world.water.drawnTiles.sandy.size * view.world.water.drawnTiles.wet.size > 0,
  );
  for (const onMap of [false, true]) {
    await tab.ask(({ viewState }, onMap) => void (viewState.map.value = onMap), onMap);
    for (const tool of ['dig', 'select', 'dye', 'floats'] as const) {
      await tab.ask(({ tools }, tool) => tools.choose(tool), tool);
      await tab.drag([14, 2, 14], [18, 2, 18]);
      await tab.page.mouse.move(...(await tab.locate([16, 2, 16])));
      await drawFrames();
    }
  }
  expect((await compilationsOf(tab.page)).slice(ahead.length)).toEqual([]);

  // Low has other shaders, and so a new renderer.
  await tab.choose('Low');
  await expectText(tab, 'Low, 0 of 6 effects');
  await tab.until(({ stage, view }) => stage.hasShownWorld && view.sceneNodes.lighting.plain);
});

/** A player's actions in the page, with a second player who gets in the way, and with the server down. */
import { expect, test } from 'vitest';
import { box, eventually, expectInSync, useHarness, WIDE_VIEW } from '../support/harness';
import { BLUE, CLAY, GROUND, joinLawn, lawn, range } from '../support/lawn';

const harness = useHarness();
const undo = (tab) => tab.tapKey('z', 'KeyZ', { ctrl: true });

/** Builds a clay wall with a blue end on the lawn, from x = 10 to 16, and selects it. */
async function selectWall() {
  const joined = await joinLawn(harness);
  const { bot, tab } = joined;
  await bot.edit({ tool: 'add', shape: box([10, 4, 10], [16, 4, 10]), color: CLAY });
  await bot.edit({ tool: 'paint', shape: box([10, 4, 10], [10, 4, 10]), color: BLUE });
  await expectInSync(tab, bot);
  await tab.press('Select');
  await tab.drag(lawn(8, 5), lawn(18, 15));
  /** Lists the columns whose first layer over the lawn has a colour, once all that the page sent is stored. */
  const columnsOf = async (color) => {
    await joined.stored();
    return range(0, 48 * 48 - 1)
      .map((i) => [i % 48, Math.floor(i / 48)])
      .filter(([x, z]) => bot.world.voxel(x, 4, z) === color);
  };
  return { ...joined, columnsOf };
}

test('a move leaves what another built meanwhile, and a flip takes their paint along', async () => {
  const { bot, tab, columnsOf } = await selectWall();
  await tab.press('Move');
  await bot.edit({ tool: 'add', shape: box([12, 4, 13], [12, 4, 13]), color: GROUND });
  await expectInSync(tab, bot);
  await tab.clickAt(lawn(33, 20));
  expect([await columnsOf(GROUND), await columnsOf(BLUE)]).toEqual([[[12, 13]], [[30, 20]]]);

  await bot.edit({ tool: 'paint', shape: box([31, 4, 20], [31, 4, 20]), color: BLUE });
  await expectInSync(tab, bot);
  await tab.press('Flip');
  expect((await columnsOf(BLUE)).map(([x]) => x)).toEqual([35, 36]);

  // While something is carried, undo only puts it back.
  await tab.press('Move');
  await undo(tab);
  expect(await tab.ask(({ tools }) => tools.selection.load.value)).toBeNull();
  expect((await columnsOf(BLUE)).map(([x]) => x)).toEqual([35, 36]);
});

test('a pasted copy turns with no harm to a stroke from another tab, and undo takes back only the turn', async () => {
  const { link, tab, columnsOf } = await selectWall();
  await tab.press('Copy');
  await tab.page.waitForSelector('::-p-text(Copied 7 voxels)');
  await tab.press('Paste');
  await tab.clickAt(lawn(33, 20));
  await columnsOf(BLUE);

  const second = await tab.openWindow(link);
  await second.loaded();
  await second.ask(
    (game, shape, color) => game.send({ tool: 'add', shape, color }, game.tools.beginStroke()),
    box([40, 4, 40], [40, 4, 40]),
    GROUND,
  );
  await second.page.close();

  await tab.press('Turn');
  expect([await columnsOf(BLUE), await columnsOf(GROUND)]).toEqual([
    [
      [10, 10],
      [33, 23],
    ],
    [[40, 40]],
  ]);
  await undo(tab);
  expect([await columnsOf(BLUE), await columnsOf(GROUND)]).toEqual([
    [
      [10, 10],
      [30, 20],
    ],
    [[40, 40]],
  ]);
});

test('with the server down, turns go to what was selected then, and two players’ springs both show and stay', async () => {
  const { link, bot, tab, columnsOf } = await selectWall();
  await bot.edit({ tool: 'add', shape: box([30, 4, 30], [34, 4, 30]), color: GROUND });
  const other = await harness.join('WebGL2', link, WIDE_VIEW);
  await other.lookAt([24, 4, 28], [24, 95, 40]);
  await expectInSync(tab, bot);

  await harness.restartServer(async () => {
    await tab.until(({ status }) => status.connection.value !== 'connected');
    for (const button of ['Turn', 'Turn', 'Done']) await tab.press(button);
    await tab.drag(lawn(28, 27), lawn(36, 33));
    for (const [each, x] of [
      [tab, 24],
      [other, 26],
    ]) {
      await each.press('Place');
      await each.clickAt(lawn(x, 20));
      await each.page.waitForSelector('button.pin[aria-label="New spring"]');
    }
  });
  expect(await columnsOf(BLUE)).toEqual([[16, 10]]);
  expect(await columnsOf(GROUND)).toEqual(range(30, 34).map((x) => [x, 30]));
  await eventually(() => bot.world.fixtures.map(({ id }) => id)).toEqual(['Spring 1', 'Spring 2']);
  const own = bot.world.fixtures.find(({ at }) => at[0] === 24).id;
  await tab.until(({ viewState }, own) => viewState.selected.value === own, own);
});

test('a gate’s pin only opens its panel, the gate spares its banks, and undo reverses both its removal and its placing', async () => {
  const { bot, tab, stored } = await joinLawn(harness);
  await bot.edit({
    tool: 'remove',
    shape: {
      line: [
        [24, 4, 0],
        [24, 4, 47],
      ],
      radius: 3.5,
    },
  });
  await expectInSync(tab, bot);
  const section = () => range(18, 30).map((x) => range(0, 4).map((y) => bot.world.voxel(x, y, 24)));
  const [channel, heights] = [section(), () => bot.world.fixtures.map(({ height }) => height)];
  await tab.press('Place');
  await tab.press('Gate');
  await tab.clickAt([24.5, 1, 24.5]);
  await eventually(heights).toEqual([3]);
  expect(section()).not.toEqual(channel);

  await tab.press('Close');
  await tab.press('Gate 1');
  await tab.slide('Height', 'ArrowLeft');
  await eventually(heights).toEqual([2]);
  await tab.choose('Open the gate');
  await eventually(section).toEqual(channel);
  await tab.choose('Shut the gate');
  await tab.choose('Remove');
  await stored();
  expect([heights(), section()]).toEqual([[], channel]);
  await undo(tab);
  await eventually(heights).toEqual([3]);
  await undo(tab);
  await stored();
  expect([heights(), section()]).toEqual([[], channel]);
  await expectInSync(tab, bot);
});

test('a large move is whole even if Escape follows at once, and a paste that is stopped leaves nothing', async () => {
  const { link, bot } = await harness.createWorld({ size: [224, 32, 160], terrain: 'empty' });
  await bot.edit({ tool: 'add', shape: box([0, 0, 0], [102, 23, 92]), color: CLAY });
  const tab = await harness.join('WebGL2', link);
  const settle = async () => {
    await tab.until(({ tools, replica }) => !tools.selection.isBusy && replica.outbox.commands.length === 0);
    await bot.configure({});
  };
  // Each key comes in the same task as the release, so nothing has been answered yet.
  await tab.ask(({ tools, tools: { selection } }) => {
    tools.choose('select');
    selection.box.value = [
      [0, 0, 0],
      [102, 23, 92],
    ];
    selection.move();
    selection.putDown(selection.load.value, [110, 0, 0]);
    dispatchEvent(new KeyboardEvent('keydown', { key: 'Escape' }));
  });
  await settle();
  const corners = [
    [0, 0, 0],
    [102, 23, 92],
    [110, 0, 0],
    [212, 23, 92],
  ];
  expect(corners.map((cell) => bot.world.voxel(...cell))).toEqual([null, null, CLAY, CLAY]);

  const hash = bot.world.hash();
  for (const stop of [{ key: 'Escape' }, { key: 'z', code: 'KeyZ', ctrlKey: true }]) {
    await tab.ask(({ tools: { selection } }, stop) => {
      selection.carry({ size: [160, 1, 160], cells: new Uint8Array(160 * 160).fill(1), palette: [0xd9824b] });
      selection.putDown(selection.load.value, [0, 30, 0]);
      dispatchEvent(new KeyboardEvent('keydown', stop));
    }, stop);
    await settle();
    expect(bot.world.hash()).toBe(hash);
  }
});

test('the page says when a model is empty or too tall, and when the palette is full', async () => {
  const { bot, tab } = await joinLawn(harness);
  const carry = (height, cell) =>
    tab.ask(
      ({ tools }, height, cell) =>
        tools.selection.carry({
          size: [1, height, 1],
          cells: new Uint8Array(height).fill(cell),
          palette: [1],
        }),
      height,
      cell,
    );
  await carry(3, 0);
  await tab.page.waitForSelector('::-p-text(has no voxels to place)');
  await carry(33, 1);
  await tab.page.waitForSelector('::-p-text(will be cut off)');

  const paint = (i) => bot.edit({ tool: 'add', shape: box([0, 0, 0], [0, 0, 0]), color: `#${100000 + i}` });
  await Promise.all(range(1, 254).map(paint));
  await expectInSync(tab, bot);
  await tab.press('Build');
  await tab.clickAt(lawn(24, 24));
  await tab.page.waitForSelector('::-p-text(has all its 255 colours)');
});

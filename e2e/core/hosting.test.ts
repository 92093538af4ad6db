import { connect } from 'spillway';
import { expect, test } from 'vitest';
import { download } from '../../tests/requests';
import { PLAIN_HOST } from '../support/browser';
import { box, eventually, expectText, MEDIUM_VIEW, useHarness } from '../support/harness';
import { cardsOf } from '../support/home-page';

const harness = useHarness();

const [CLAY, RED] = ['#d9824b', '#cc3333'];
const [WORLD, PUPIL, MESSAGE] = ['<img src=x>7b', '<b>Ада</b>', '<script>dig()</script>'];
const SPOT = [8, 0, 8];

const toolsOf = (tab) => tab.page.$$eval('.tools button', (all) => all.map((each) => each.ariaLabel));
const linkOf = async (tab, label) =>
  (await tab.page.waitForSelector(`input[aria-label="${label}"]`)).evaluate((input) => input.value);

async function toggle(tab, label, checked = true) {
  const text = await tab.page.waitForSelector(`label::-p-text(${label})`);
  await text.click();
  await eventually(() => text.evaluate((each) => each.closest('label').control.checked)).toBe(checked);
}

async function build(tab) {
  await tab.lookAt(SPOT, [8, 60, 20]);
  await tab.press('Build');
  await tab.clickAt(SPOT);
}

test('a teacher runs a class on plain http, from the home page to a removal', async () => {
  const teacher = await harness.visit('WebGL2', harness.home(), MEDIUM_VIEW);
  const pupil = await harness.visit('WebGL2', harness.home(), MEDIUM_VIEW);
  // The browser logs each response with an error status.
  teacher.expected = pupil.expected = /status of (40[34]|503)/;

  const source = await harness.createWorld({ size: [32, 16, 32], terrain: 'empty' });
  await source.bot.edit({ tool: 'add', shape: box([30, 0, 30], [31, 1, 31]), color: RED });
  await teacher.page.waitForSelector('.home');
  expect(await teacher.page.evaluate(() => isSecureContext)).toBe(false);
  await teacher.drop({ name: 'plain.spillway', bytes: await download(source.link, 'spillway') });
  await teacher.confirm('New world');
  await teacher.loaded();

  await teacher.press('Owner');
  await teacher.page.locator('#world-name').fill(WORLD);
  await teacher.page.keyboard.press('Enter');
  await teacher.press('Share');
  await eventually(() => teacher.page.url()).toBe(await linkOf(teacher, 'View link'));
  const bot = await connect((await linkOf(teacher, 'Edit link')).replace(PLAIN_HOST, 'localhost'));
  harness.closeAfterTest(bot);
  await teacher.choose('Make a join code');
  const code = await (
    await teacher.page.waitForSelector('.board b:has(+ span)')
  ).evaluate((b) => b.innerText);
  await teacher.page.keyboard.press('Escape');

  await pupil.page.type('#code', `${code.toLowerCase()}\n`);
  await pupil.loaded();
  await pupil.press('People');
  await pupil.page.locator('label::-p-text(Your name) input').fill(PUPIL);
  await pupil.page.keyboard.press('Enter');
  await teacher.press('Chat');
  await pupil.press('Chat');
  await pupil.page.locator('input[aria-label="Say something"]').fill(MESSAGE);
  await pupil.page.keyboard.press('Enter');
  await expectText(teacher, `${PUPIL} ${MESSAGE}`);
  expect(await pupil.page.$eval('h1', (title) => title.innerText)).toBe(WORLD);
  expect(await pupil.page.title()).toBe(`${WORLD} · Spillway`);
  expect(await pupil.page.$('button[aria-label=Owner]')).toBeNull();

  await teacher.press('Owner');
  await toggle(teacher, 'Switch chat off');
  await pupil.page.waitForSelector('input[aria-label="Say something"]:read-only');
  await toggle(teacher, 'Lock the settings');
  await pupil.press('Water');
  await pupil.page.waitForSelector('input[aria-label=Rain]:disabled');
  await expectText(pupil, 'Only the owner can change');
  await pupil.press('Water');
  await toggle(teacher, 'Freeze editing');
  await expectText(pupil, 'The owner has frozen this world.');
  expect(await toolsOf(pupil)).toEqual(['Look', 'Measure', 'Point']);
  await pupil.page.keyboard.press('b');
  expect(await pupil.ask(({ tools }) => tools.toolName.value)).toBe('look');
  await toggle(teacher, 'Freeze editing', false);
  await eventually(() => toolsOf(pupil)).toContain('Build');

  await harness.restartServer(async () => {
    await expectText(pupil, 'Reconnecting… No Spillway server answers');
    await build(pupil);
    await expectText(pupil, '1 edit to send');
    const warning = new Promise((resolve) => pupil.page.once('dialog', resolve));
    await pupil.page.close({ runBeforeUnload: true });
    expect((await warning).type()).toBe('beforeunload');
    await (await warning).dismiss();
  });
  await eventually(() => bot.world.voxel(...SPOT)).toBe(CLAY);
  await teacher.until(({ status }) => status.connection.value === 'connected');

  await teacher.choose('Checkpoints');
  await teacher.page.locator('#checkpoint').fill('Built');
  await teacher.choose('Keep');
  await teacher.page.waitForSelector('summary::-p-text(Built)');
  await bot.edit({ tool: 'add', shape: box([28, 0, 2], [28, 0, 2]), color: RED });
  await teacher.choose('Players');
  await teacher.press(`Take back edits: ${PUPIL}`);
  await teacher.confirm('Take back');
  await eventually(() => [bot.world.voxel(...SPOT), bot.world.voxel(28, 0, 2)]).toEqual([null, RED]);

  await teacher.choose('Checkpoints');
  await teacher.click('summary::-p-text(Built)');
  await teacher.click('details[open] button::-p-text(Restore all)');
  await teacher.confirm('Restore');
  await eventually(() => [bot.world.voxel(...SPOT), bot.world.voxel(28, 0, 2)]).toEqual([CLAY, null]);
  // A restore makes everybody join again, and the list of players is sorted by who is here.
  for (const tab of [pupil, teacher])
    await tab.until(({ replica }, hash) => replica.verified.hash === hash, parseInt(bot.world.hash(), 16));
  await teacher.until(({ status }) => status.players.value.length === 3);

  await teacher.choose('Players');
  await teacher.press(`Remove: ${PUPIL}`);
  await teacher.confirm('Remove');
  await expectText(pupil, 'You cannot join this world');
  await teacher.press(`Let back in: ${PUPIL}`);
  await teacher.page.waitForSelector(`button[aria-label="Remove: ${PUPIL}"]`);
  await pupil.choose('Try again');
  await expectText(pupil, WORLD);

  await teacher.press('Share');
  await teacher.press('Replace the edit link');
  await teacher.confirm('Replace');
  await expectText(pupil, 'This link does not work');
  await pupil.click('a::-p-text(Home page)');
  await pupil.page.waitForSelector('.home .dead');
  expect(await cardsOf(pupil)).toEqual([`${WORLD}: Its link no longer works`]);
});

test('the home page keeps an owner’s worlds, and loads no renderer', async () => {
  const { link } = await harness.createWorld({ size: [16, 16, 16], terrain: 'empty', name: 'Pond' });
  const tab = await harness.visit('WebGL2', harness.home(), MEDIUM_VIEW);
  await tab.page.locator('#code').fill(link.replace('localhost', PLAIN_HOST));
  // Every build of three.js sets this global.
  const hasRenderer = () => tab.page.evaluate(() => '__THREE__' in globalThis);
  expect(await hasRenderer()).toBe(false);
  await tab.choose('Join');
  await tab.press('Owner');
  expect(await hasRenderer()).toBe(true);
  await tab.choose('Groups');
  await tab.page.locator('#groups').fill('2');
  await tab.choose('Make copies');
  await tab.choose('Show all their join codes');
  await tab.page.waitForSelector('.board');
  expect((await tab.text()).match(/group \d\s+\w{4}-\w{4}/g)).toHaveLength(2);
  await tab.page.keyboard.press('Escape');

  await tab.drawn();
  await tab.click('a[aria-label="Home page"]');
  await tab.press('Rename Pond, group 1');
  await tab.page.keyboard.type('Otters\n');
  await tab.press('Duplicate Otters');
  await tab.page.waitForSelector('li::-p-text(copy)');
  await tab.press('Delete Pond, group 2');
  await tab.confirm('Delete');
  const cards = ['Otters (copy): Yours', 'Otters: Yours', 'Pond: Yours'];
  await eventually(() => cardsOf(tab)).toEqual(cards);
  expect(await tab.page.$eval('.home li:last-child img', ({ src }) => src)).toMatch(/^data:image\/jpeg/);

  // A proxy may answer 404 while the server is down.
  tab.expected = /status of 404/;
  await tab.page.setRequestInterception(true);
  tab.page.on('request', (request) =>
    request.url().endsWith('/api/world') ? request.respond({ status: 404, body: 'No' }) : request.continue(),
  );
  await tab.page.reload();
  await expectText(tab, 'status 404');
  expect(await cardsOf(tab)).toEqual(cards);

  // The address in the history is the view link.
  await tab.page.goBack();
  await tab.page.waitForSelector('button[aria-label=Owner]');
  expect(tab.page.url()).not.toContain(new URL(link).hash);
});

test('a page of another version is told to reload', async () => {
  const { link } = await harness.createWorld({ size: [16, 16, 16], terrain: 'empty' });
  const tab = await harness.visit('WebGL2', harness.home(), MEDIUM_VIEW);
  tab.expected = /status of 409/;
  await tab.page.evaluateOnNewDocument(() => {
    const send = fetch;
    globalThis.fetch = (url, init) =>
      send(url, { ...init, body: init?.body?.replace(/"protocol":\d+/, '"protocol":999') });
  });
  await tab.page.locator('#code').fill(link.replace('localhost', PLAIN_HOST));
  await tab.choose('Join');
  await tab.page.waitForSelector('[role=alert] button::-p-text(Reload)');
  expect(await tab.text()).toContain('This page is out of date');
});

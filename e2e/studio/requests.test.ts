/** What the page does while its server is down, stalled or failing. */
import { encode } from 'fast-png';
import { expect, test } from 'vitest';
import { requestJson } from '../../tests/requests';
import { PLAIN_HOST } from '../support/browser';
import { eventually, expectText, MEDIUM_VIEW, useHarness } from '../support/harness';

const harness = useHarness();

const valueOf = (tab, selector) => tab.page.$eval(selector, (input) => input.value);

async function answerNotice(tab, label, text) {
  await tab.page.locator(`::-p-xpath(//*[b="${label}"]/../button[.="${text}"])`).click();
}

/** Returns a function that holds back the next request that matches, and resolves to it. */
async function interceptor(tab) {
  let pending;
  await tab.page.setRequestInterception(true);
  tab.page.on('request', (request) => {
    if (!pending?.pattern.test(`${request.method()} ${request.url()}`)) return request.continue();
    pending.resolve(request);
    pending = undefined;
  });
  return (pattern) => new Promise((resolve) => (pending = { pattern, resolve }));
}

test('a world that is opened, renamed, frozen and checkpointed while the server is down waits for it', async () => {
  const { link } = await harness.createWorld({ size: [16, 16, 16], terrain: 'empty', name: 'Pond' });
  const tab = await harness.visit('WebGL2', harness.home(), MEDIUM_VIEW);
  tab.expected = /ERR_FAILED|status of (400|500)/;
  const next = await interceptor(tab);
  const joining = next(/POST .*join/);
  await tab.page.locator('#code').fill(link.replace('localhost', PLAIN_HOST));
  await tab.choose('Join');
  const join = await joining;
  await harness.restartServer(async () => {
    await join.continue();
    await expectText(tab, 'This page keeps trying');
  });
  await tab.press('Owner');

  const isFrozen = () => tab.page.$eval('.explained input', (box) => box.checked);
  await harness.restartServer(async () => {
    await tab.page.locator('#world-name').fill('Lake');
    await tab.page.keyboard.press('Enter');
    await answerNotice(tab, 'Renaming the world', 'Cancel');
    expect(await valueOf(tab, '#world-name')).toBe('Lake');
    await tab.choose('Rename');
    await tab.click('.explained input');
    await expectText(tab, 'Changing the rules\nThe server does not answer. Trying again…');
    await tab.choose('Checkpoints');
    await tab.page.type('#checkpoint', 'Before\n');
    await expectText(tab, 'Keeping a checkpoint\nThe server does not answer.');
    await tab.choose('Rules');
    expect([await valueOf(tab, '#world-name'), await isFrozen()]).toEqual(['Lake', true]);
    await tab.choose('Checkpoints');
    expect(await valueOf(tab, '#checkpoint')).toBe('Before');
  });
  await tab.page.waitForSelector('summary::-p-text(Before)');
  await tab.page.waitForSelector('.request', { hidden: true });
  expect(await requestJson(link, 'GET', '/world')).toMatchObject({ name: 'Lake', rules: { frozen: true } });
  expect(await valueOf(tab, '#checkpoint')).toBe('');

  // What may have been done already is repeated only on request.
  const keeping = next(/POST .*checkpoints/);
  await tab.page.type('#checkpoint', 'After\n');
  await (await keeping).abort();
  await expectText(tab, 'It may have been done all the same.');
  await answerNotice(tab, 'Keeping a checkpoint', 'Try again');
  await tab.page.waitForSelector('summary::-p-text(After)');
  const names = (await requestJson(link, 'GET', '/world/checkpoints')).flatMap(({ name }) => name ?? []);
  expect(names).toEqual(['After', 'Before']);

  // A refusal that comes after its panel has closed is still shown.
  const refusing = next(/POST .*checkpoints/);
  await tab.page.type('#checkpoint', 'Too many\n');
  await tab.press('Owner');
  await (await refusing).respond({ status: 400, body: '{"error":"The disk is full."}' });
  await expectText(tab, 'The disk is full.');
});

test('an import keeps its options from shape to shape, and Cancel aborts its request', async () => {
  const tab = await harness.visit('WebGL2', harness.home(), MEDIUM_VIEW);
  const next = await interceptor(tab);
  const data = Uint16Array.from({ length: 64 * 32 }, (_, i) => 30000 + 10 * (i % 64));
  await tab.page.waitForSelector('.home');
  await tab.drop({
    name: 'ramp.png',
    bytes: encode({ width: 64, height: 32, channels: 1, depth: 16, data }),
  });
  await tab.page.locator('label::-p-text(Across) input').fill('40');
  await tab.page.locator('label::-p-text(Value at sea level) input').fill('30123.5');
  await tab.confirm('Whole planet');
  await tab.confirm('Flat world');

  const sending = next(/POST .*import/);
  await tab.confirm('New world');
  const request = await sending;
  const options = JSON.parse(new URL(request.url()).searchParams.get('options'));
  expect(options).toEqual({
    file: 'ramp.png',
    crop: [0, 0, 40, 32],
    seaLevel: 30123.5,
    breach: false,
    openEdges: true,
    soak: true,
  });
  await tab.page.waitForSelector('dialog .request');
  await tab.confirm('Cancel');
  await eventually(() => request.failure()?.errorText).toBe('net::ERR_ABORTED');
  await tab.page.waitForSelector('.request', { hidden: true });
  expect([await tab.page.$('dialog'), new URL(tab.page.url()).hash]).toEqual([null, '']);
});

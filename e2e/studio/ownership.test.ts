/** The ways in which an owner could lose a world, or leave one behind. */
import { once } from 'node:events';
import { createServer, request as forward } from 'node:http';
import { expect, onTestFinished, test } from 'vitest';
import { requestJson } from '../../tests/requests';
import { PLAIN_HOST } from '../support/browser';
import { eventually, expectText, MEDIUM_VIEW, useHarness } from '../support/harness';
import { cardsOf } from '../support/home-page';

const harness = useHarness();

const POND = { size: [16, 16, 16], terrain: 'empty', name: 'Pond' };

/** Loads the home page afresh, and waits until it has compared its list with the server. */
async function goHome(tab, home) {
  await tab.page.goto('about:blank');
  await Promise.all([
    tab.page.waitForResponse((response) => response.url().endsWith('/owned/links')),
    tab.page.goto(home),
  ]);
  await tab.page.waitForSelector('[aria-label="Your worlds"][aria-busy=false]');
}

/** Erases all that scripts stored and keeps the server's cookies, as Safari does after a week. */
async function evict(tab) {
  await tab.page.evaluate(() => localStorage.clear());
}

/** Starts a proxy that serves the page under /school/ and strips that prefix, so the server never sees it. */
async function subPathProxy() {
  const proxy = createServer((request, response) => {
    const target = new URL(request.url.replace('/school/', ''), harness.home());
    const { method, headers } = request;
    const upstream = forward(target, { method, headers }, (answer) =>
      answer.pipe(response.writeHead(answer.statusCode, answer.headers)),
    );
    request.pipe(upstream.on('error', () => response.destroy()));
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => proxy.close().closeAllConnections());
  return `http://${PLAIN_HOST}:${proxy.address().port}/school/`;
}

test('41 worlds that the first release stored outlast the page’s storage, on plain http under a sub-path', async () => {
  const { link: owner } = await harness.createWorld(POND);
  const names = Array.from({ length: 40 }, (_, i) => `Class ${i + 1}`);
  const worlds = [
    await requestJson(owner, 'GET', '/world'),
    ...(await requestJson(owner, 'POST', '/world/copies', { names })),
  ];
  const home = await subPathProxy();
  const tab = await harness.visit('WebGL2', home, MEDIUM_VIEW);
  await tab.page.evaluate(
    (key, list) => localStorage.setItem(key, JSON.stringify(list)),
    `spillway.1.worlds ${home.slice(0, -1)}`,
    worlds.map(({ id, name, links }) => ({
      id,
      name,
      links: [{ role: 'owner', secret: links.owner, works: true }],
    })),
  );
  await goHome(tab, home);
  expect(await tab.page.browserContext().cookies()).toMatchObject([
    { path: '/school/api/owned', httpOnly: true, sameSite: 'Strict', session: false },
  ]);

  await evict(tab);
  // A process that has never seen this browser can answer, as in a cluster.
  await harness.restartServer(async () => undefined);
  await goHome(tab, home);
  const cards = worlds.map(({ name }) => `${name}: Yours`);
  expect(await cardsOf(tab)).toEqual(cards);

  await tab.page.evaluate(() => {
    URL.createObjectURL = (blob) => ((globalThis.saved = blob.text()), '#');
    HTMLAnchorElement.prototype.click = () => undefined;
  });
  await tab.choose('Save the links');
  const file = await tab.page.evaluate(() => globalThis.saved);
  for (const { name, links } of worlds)
    expect(file).toContain(`${name}\nOwner link: ${home}#${links.owner}\n`);

  await tab.press('Forget Pond');
  await tab.confirm('Forget');
  await eventually(() => cardsOf(tab)).toEqual(cards.slice(1));
  await evict(tab);
  await goHome(tab, home);
  expect(await cardsOf(tab)).toEqual(cards.slice(1));
});

test('an owner gets back in by an old bookmark and after a lost response, but not by Back after Forget', async () => {
  const { link } = await harness.createWorld(POND);
  const tab = await harness.visit('WebGL2', link, MEDIUM_VIEW);
  tab.expected = /status of 404|ERR_FAILED/;
  await tab.press('Share');
  await tab.press('Replace the view link');
  const bookmark = tab.page.url();
  await tab.confirm('Replace');
  await eventually(() => tab.page.url()).not.toBe(bookmark);
  await tab.page.goto('about:blank');
  await tab.page.goto(bookmark);
  await tab.page.locator('a::-p-text(Open it as its owner)').click();

  await tab.press('Share');
  await tab.page.evaluate(() => {
    const send = fetch;
    globalThis.fetch = (url, init) =>
      url.endsWith('links/owner')
        ? send(url, init).then(() => Promise.reject(new TypeError()))
        : send(url, init);
  });
  await tab.page.locator('summary::-p-text(Owner link)').click();
  await tab.press('Replace the owner link');
  await tab.confirm('Replace');
  await tab.page.locator('a::-p-text(Open it as its owner)').click();
  await tab.page.waitForSelector('button[aria-label=Owner]');
  await expect(requestJson(link, 'GET', '/world')).rejects.toThrow(/replaced/);

  await tab.click('a[aria-label="Home page"]');
  await tab.press('Forget Pond');
  await tab.confirm('Forget');
  await eventually(() => cardsOf(tab)).toEqual([]);
  await tab.page.goBack();
  await expectText(tab, 'This link is only for looking');
  expect(await tab.page.$('.stronger')).toBeNull();
});

test('a removed player’s home page says so, until they are let back in', async () => {
  const { link: owner } = await harness.createWorld(POND);
  const { links } = await requestJson(owner, 'GET', '/world');
  const home = harness.home().replace('localhost', PLAIN_HOST);
  const tab = await harness.visit('WebGL2', `${home}#${links.edit}`, MEDIUM_VIEW);
  await tab.until(({ status }) => status.players.value.some(({ role }) => role === 'edit'));
  const id = await tab.ask(({ status }) => status.players.value.find(({ role }) => role === 'edit').id);
  await goHome(tab, home);
  for (const [removed, card] of [
    [true, 'Pond: The owner has removed you'],
    [false, 'Pond: You can edit'],
  ]) {
    await requestJson(owner, 'PUT', `/world/people/${id}`, { removed });
    await goHome(tab, home);
    expect(await cardsOf(tab)).toEqual([card]);
  }
});

/** The ways in which an owner could lose a world, or leave one behind. */
import { once } from 'node:events';
import { createServer, request as forward } from 'node:http';
import { expect, onTestFinished, test } from 'vitest';
import { eventually, useHarness } from '../support/harness';

const harness = useHarness();

const SMALL = { viewport: { width: 1000, height: 700 }, pixelRatio: 0.2 };
const POND = { size: [16, 16, 16], terrain: 'empty', name: 'Pond' };

const secretOf = (link) => new URL(link).hash.slice(1);
const shows = (tab, text) => eventually(() => tab.text().catch(() => '')).toContain(text);
const cardsOf = (tab) =>
  tab.page.$$eval('.home li', (all) => all.map((card) => card.innerText.split(/\n+/).join(': ').trim()));

async function call(method, route, secret, body?) {
  const response = await fetch(`${harness.home()}api/${route}`, {
    method,
    headers: { Authorization: `Bearer ${secret}` },
    body: JSON.stringify(body),
  });
  return response.json();
}

/** Loads the home page afresh, and waits until it has compared its list with the server. */
async function goHome(tab, home) {
  await tab.page.goto('about:blank');
  await Promise.all([
    tab.page.waitForResponse((response) => response.url().endsWith('/owned/links')),
    tab.page.goto(home),
  ]);
  await tab.page.waitForSelector('[aria-label="Your worlds"][aria-busy=false]');
}

/** What Safari does after a week: it erases all that scripts stored, and spares the server's cookies. */
async function evict(tab) {
  await tab.page.evaluate(() => localStorage.clear());
}

/** Serves the venue under /school/ and takes that off, so that the server never learns of it. */
async function subPathProxy() {
  const proxy = createServer((request, response) => {
    const target = new URL(request.url.replace('/school/', ''), harness.home());
    const { method, headers } = request;
    const passed = forward(target, { method, headers }, (answer) =>
      answer.pipe(response.writeHead(answer.statusCode, answer.headers)),
    );
    request.pipe(passed.on('error', () => response.destroy()));
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => proxy.close().closeAllConnections());
  return `http://classroom.test:${proxy.address().port}/school/`;
}

test('41 worlds that the first release stored outlast the page’s storage, on plain http under a sub-path', async () => {
  const owner = secretOf((await harness.createWorld(POND)).link);
  const names = Array.from({ length: 40 }, (_, i) => `Class ${i + 1}`);
  const worlds = [
    await call('GET', 'world', owner),
    ...(await call('POST', 'world/copies', owner, { names })),
  ];
  const home = await subPathProxy();
  const tab = await harness.visit('WebGL2', home, SMALL);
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

test('an owner gets back in by an old bookmark and after a lost answer, but not by Back after Forget', async () => {
  const { link } = await harness.createWorld(POND);
  const tab = await harness.visit('WebGL2', link, SMALL);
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
  expect((await call('GET', 'world', secretOf(link))).error).toMatch(/replaced/);

  await tab.page.click('a[aria-label="Home page"]');
  await tab.press('Forget Pond');
  await tab.confirm('Forget');
  await eventually(() => cardsOf(tab)).toEqual([]);
  await tab.page.evaluate(() => history.back());
  await shows(tab, 'This link is only for looking');
  expect(await tab.page.$('.stronger')).toBeNull();
});

test('a removed player’s home page says so, until they are let back in', async () => {
  const owner = secretOf((await harness.createWorld(POND)).link);
  const { links } = await call('GET', 'world', owner);
  const home = harness.home().replace('localhost', 'classroom.test');
  const tab = await harness.visit('WebGL2', `${home}#${links.edit}`, SMALL);
  await tab.until(({ status }) => status.players.value.some(({ role }) => role === 'edit'));
  const id = await tab.ask(({ status }) => status.players.value.find(({ role }) => role === 'edit').id);
  await goHome(tab, home);
  for (const [removed, card] of [
    [true, 'Pond: The owner has removed you'],
    [false, 'Pond: You can edit'],
  ]) {
    await call('PUT', `world/people/${id}`, owner, { removed });
    await goHome(tab, home);
    expect(await cardsOf(tab)).toEqual([card]);
  }
});

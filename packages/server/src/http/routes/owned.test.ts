import { randomBytes } from 'node:crypto';
import { LIMITS } from '@spillway/shared/limits';
import type { OwnedWorld } from '@spillway/shared/routes';
import { expect, test } from 'vitest';
import { type Asker, outcomeOf, testApi } from '../../testing/test-api';

/** A fake browser, which sends back the cookie that it was last given. */
function browserAt(ask: Asker) {
  const browser = {
    setCookie: '',
    cookie: () => browser.setCookie.split(';')[0],
    async sync(body = {}, headers = {}) {
      const answer = await ask<OwnedWorld[]>('POST /owned/links', {
        body,
        headers: { Cookie: browser.cookie(), ...headers },
      });
      browser.setCookie = answer.headers.get('Set-Cookie') ?? '';
      return answer.body;
    },
  };
  return browser;
}

const owned = ({ id, name, links }) => ({ id, name, secret: links.owner });

test('the cookie alone gives back the owner links that still work, in their order', async () => {
  const { ask, addWorld, store } = await testApi();
  const [first, second, replaced, joined] = await Promise.all([1, 2, 3, 4].map(() => addWorld()));
  const browser = browserAt(ask);
  await browser.sync({ keep: [second.links.owner, replaced.links.owner, joined.links.edit, 'junk\0'] });
  await browser.sync({ keep: [first.links.owner] });
  await store.access.replaceLink(replaced.id, 'owner');
  expect(await browser.sync()).toEqual([owned(first), owned(second)]);
  expect(await browserAt(ask).sync()).toEqual([]);
});

test('a forgotten link leaves the cookie, and the last one takes the cookie with it', async () => {
  const { ask, addWorld } = await testApi();
  const [first, second] = [await addWorld(), await addWorld()];
  const browser = browserAt(ask);
  const keep = [first.links.owner, second.links.owner];
  await browser.sync({ keep });
  await browser.sync({ keep, forget: [first.links.owner] });
  expect(await browser.sync()).toEqual([owned(second)]);
  await browser.sync({ forget: [second.links.owner] });
  expect(browser.setCookie).toMatch(/^spillway-owned=; Max-Age=0/);
});

test('the cookie is hidden from scripts and other sites, names no path, and is Secure only on https', async () => {
  const { ask, addWorld, url } = await testApi();
  const browser = browserAt(ask);
  const attributes = () => browser.setCookie.split('; ').slice(1).sort();
  await browser.sync({ keep: [(await addWorld()).links.owner] }, { Origin: url });
  expect(attributes()).toEqual(['HttpOnly', `Max-Age=${400 * 86_400}`, 'SameSite=Strict']);
  await browser.sync({}, { Origin: 'https://school.test', 'Sec-Fetch-Site': 'same-origin' });
  expect(attributes()).toContain('Secure');
});

test('the cookie authorises nothing, and a page of another origin can neither read nor change it', async () => {
  const { ask, addWorld } = await testApi();
  const { links } = await addWorld();
  const browser = browserAt(ask);
  await browser.sync({ keep: [links.owner] });
  expect((await ask('DELETE /world', { headers: { Cookie: browser.cookie() } })).status).toBe(401);
  // This is what a form on another port of the same host sends over plain http.
  const headers = { Cookie: browser.cookie(), Origin: 'http://127.0.0.1:1', 'Content-Type': 'text/plain' };
  const answer = await ask('POST /owned/links', { headers, body: { forget: [links.owner] } });
  expect([answer.status, answer.headers.get('Set-Cookie')]).toEqual([403, null]);
});

test('a full cookie fits a browser’s 4,096 bytes, and the oldest link makes room', async () => {
  const { ask, addWorld } = await testApi();
  const [oldest, newest] = [await addWorld(), await addWorld()];
  const others = Array.from({ length: LIMITS.ownedLinks - 1 }, () => randomBytes(16).toString('hex'));
  const browser = browserAt(ask);
  await browser.sync({ keep: [...others, oldest.links.owner] });
  expect(await browser.sync()).toEqual([owned(oldest)]);
  expect(await browser.sync({ keep: [newest.links.owner] })).toEqual([owned(newest)]);
  expect(browser.setCookie.length).toBeLessThanOrEqual(4096);
});

test('a mangled cookie is an empty list', async () => {
  const { ask } = await testApi();
  const answer = await ask('POST /owned/links', { body: {}, headers: { Cookie: 'spillway-owned=%%%a' } });
  expect([answer.status, answer.body]).toEqual([200, []]);
});

test('an owner may choose the new secret of a link, but not a malformed one or one in use', async () => {
  const { ask, addWorld } = await testApi();
  const { links } = await addWorld();
  const replaceBy = (secret) =>
    ask('POST /world/links/owner', { secret: links.owner, headers: { 'X-New-Secret': secret } });
  expect(outcomeOf(await replaceBy('abc'))).toEqual([400, expect.stringMatching(/32 hexadecimal/)]);
  expect(outcomeOf(await replaceBy(links.view))).toEqual([400, expect.stringMatching(/in use/)]);
  const secret = randomBytes(16).toString('hex');
  expect((await replaceBy(secret)).body).toEqual({ secret });
  expect((await ask('GET /world', { secret })).body).toMatchObject({ role: 'owner' });
});

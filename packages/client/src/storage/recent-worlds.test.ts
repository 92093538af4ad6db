import { LIMITS } from '@spillway/shared/limits';
import { expect, test } from 'vitest';
import { bestLink, RecentWorlds } from './recent-worlds';

const KEYS = { worlds: 'worlds', thumbnails: 'thumbnails' };
const LAKE = { id: 'lake', name: 'Lake' };

/** A browser's storage that holds so many characters. Returns a function that opens a tab on it. */
function browserWith(capacity = Infinity, items = new Map<string, string>()) {
  const storage = {
    getItem: (key) => items.get(key) ?? null,
    removeItem: (key) => void items.delete(key),
    setItem(key, value) {
      if ([...new Map(items).set(key, value).values()].join('').length > capacity) throw new Error('Full');
      items.set(key, value);
    },
  };
  return () => new RecentWorlds(() => storage, KEYS);
}

test('a world opens by its strongest link that works, and a dead link is not thrown away', () => {
  const recentWorlds = browserWith()();
  recentWorlds.keep(LAKE, 'edit', 'e');
  recentWorlds.keep(LAKE, 'owner', 'o');
  recentWorlds.keep(LAKE, 'view', 'v');
  const best = () => bestLink(recentWorlds.find('lake')).secret;
  expect([recentWorlds.worlds.value.length, best()]).toEqual([1, 'o']);
  recentWorlds.setLinkWorks('o', false);
  expect(best()).toBe('e');
  recentWorlds.setLinkWorks('o', true);
  expect(best()).toBe('o');
  recentWorlds.keep(LAKE, 'owner', 'replaced');
  expect(best()).toBe('replaced');
});

test('two tabs do not overwrite each other’s worlds', () => {
  const openTab = browserWith();
  const [first, second] = [openTab(), openTab()];
  first.keep(LAKE, 'owner', 'a');
  second.keep({ id: 'hill', name: 'Hill' }, 'owner', 'b');
  first.update('lake', { name: 'Pond' });
  expect(openTab().worlds.value.map(({ name }) => name)).toEqual(['Hill', 'Pond']);
});

test('in a full store the thumbnails make room for a link', () => {
  const openTab = browserWith(1000);
  const recentWorlds = openTab();
  recentWorlds.keep(LAKE, 'owner', 'a');
  recentWorlds.saveThumbnail('lake', 'x'.repeat(880));
  expect(openTab().thumbnails.value).toHaveLength(1);
  recentWorlds.keep({ id: 'hill', name: 'Hill' }, 'owner', 'b');
  expect([openTab().worlds.value.length, openTab().thumbnails.value.length]).toEqual([2, 0]);
});

test('only the latest thumbnails are kept, and a copy shows the thumbnail of its source', () => {
  const recentWorlds = browserWith()();
  for (let i = 0; i <= LIMITS.thumbnails; i++) recentWorlds.saveThumbnail(`${i}`, `picture ${i}`);
  const thumbnailOf = (id, source?) => recentWorlds.thumbnailOf({ id, source, name: '', links: [] });
  expect([thumbnailOf('0'), thumbnailOf('1'), thumbnailOf('copy', '2')]).toEqual([
    undefined,
    'picture 1',
    'picture 2',
  ]);
});

test('with storage off the list lasts as long as the page, and says so', () => {
  const recentWorlds = new RecentWorlds(() => {
    throw new Error('Denied');
  }, KEYS);
  recentWorlds.keep(LAKE, 'owner', 'a');
  recentWorlds.keep({ id: 'hill', name: 'Hill' }, 'view', 'b');
  expect([recentWorlds.worlds.value.length, recentWorlds.isStored.value]).toEqual([2, false]);
});

test.each(['{', '7', '[null, {"id": "bare"}]'])('a store that holds %s opens as an empty list', (text) => {
  const recentWorlds = browserWith(Infinity, new Map([['worlds', text]]))();
  expect(recentWorlds.worlds.value).toEqual([]);
});

test('a world is found by a link that it has, had or was seen under, until it is forgotten', () => {
  const recentWorlds = browserWith()();
  recentWorlds.keep(LAKE, 'owner', 'first');
  recentWorlds.addKnownSecret('lake', 'view');
  recentWorlds.keep(LAKE, 'owner', 'second');
  const found = () =>
    ['first', 'second', 'view', 'other'].map((secret) => recentWorlds.findByLink(secret)?.id);
  expect(found()).toEqual(['lake', 'lake', 'lake', undefined]);
  recentWorlds.forget('lake');
  expect(found()).toEqual([undefined, undefined, undefined, undefined]);
});

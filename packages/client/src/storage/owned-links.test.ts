import { LIMITS } from '@spillway/shared/limits';
import { expect, test, vi } from 'vitest';
import { OwnedLinks } from './owned-links';
import { bestLink, RecentWorlds } from './recent-worlds';

const LAKE = { id: 'lake', name: 'Lake' };

function setUp() {
  const items = new Map();
  const storage = {
    getItem: (key) => items.get(key) ?? null,
    setItem: (key, value) => items.set(key, value),
    removeItem: (key) => items.delete(key),
  };
  const recentWorlds = new RecentWorlds(() => storage, { worlds: 'worlds', thumbnails: 'thumbnails' });
  const send = vi.fn(async () => []);
  return { recentWorlds, send, owned: new OwnedLinks(recentWorlds, send) };
}

test('an owner link that is replaced while a request is in flight is not put back', async () => {
  const { recentWorlds, send, owned } = setUp();
  recentWorlds.keep(LAKE, 'owner', 'old');
  send.mockImplementation(async () => {
    recentWorlds.keep(LAKE, 'owner', 'new');
    return [{ ...LAKE, secret: 'old' }];
  });
  await owned.sync();
  expect(bestLink(recentWorlds.find('lake')).secret).toBe('new');
});

test('a new owner link whose answer was lost is taken up once the server knows it', async () => {
  const { recentWorlds, send, owned } = setUp();
  recentWorlds.keep(LAKE, 'owner', 'old');
  recentWorlds.update('lake', { nextOwnerSecret: 'new' });
  send.mockResolvedValue([{ ...LAKE, secret: 'new' }]);
  await owned.sync();
  expect(send.mock.calls[0][0].keep).toEqual(['old', 'new']);
  expect([bestLink(recentWorlds.find('lake')).secret, recentWorlds.find('lake').nextOwnerSecret]).toEqual([
    'new',
    undefined,
  ]);
});

test('a world stays in the list until it is out of the cookie', async () => {
  const { recentWorlds, send, owned } = setUp();
  recentWorlds.keep(LAKE, 'owner', 'secret');
  send.mockRejectedValueOnce(new Error('Away'));
  await expect(owned.forget(recentWorlds.find('lake'))).rejects.toThrow('Away');
  expect(recentWorlds.worlds.value).toHaveLength(1);
  await Promise.all([owned.forget(recentWorlds.find('lake')), owned.sync()]);
  expect(send.mock.calls.slice(1).map(([changes]) => changes)).toMatchObject([
    { forget: ['secret'] },
    { keep: [] },
  ]);
  expect(recentWorlds.worlds.value).toEqual([]);
});

test('copies for groups never push their original out of the cookie', async () => {
  const { recentWorlds, send, owned } = setUp();
  recentWorlds.keep(LAKE, 'owner', 'original');
  for (let i = 0; i < LIMITS.ownedLinks; i++)
    recentWorlds.keep({ id: `${i}`, name: 'Group' }, 'owner', `${i}`, { isGroup: true });
  await owned.sync();
  const [{ keep }] = send.mock.calls[0];
  expect([keep.length, keep[0]]).toEqual([LIMITS.ownedLinks, 'original']);
});

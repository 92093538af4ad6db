import { LIMITS } from '@spillway/shared/limits';
import { DEFAULT_RULES, ROLES } from '@spillway/shared/sync/protocol/access';
import { expect, test } from 'vitest';
import { query, snapshotAt, storeWithWorld } from '../testing/stores';

test('a link finds its world and role until it is replaced', async () => {
  const { store, id, links } = await storeWithWorld();
  for (const role of ROLES) expect(await store.access.find(links[role])).toEqual({ worldId: id, role });
  const edit = await store.access.replaceLink(id, 'edit');
  for (const secret of [links.edit, '', '\0', "' or 1 = 1 --"]) {
    expect(await store.access.find(secret)).toBeUndefined();
  }
  expect(await store.access.find(edit)).toEqual({ worldId: id, role: 'edit' });
  expect((await store.access.read(id)).links).toEqual({ ...links, edit });
});

test('among a list of secrets, only owner links find their worlds', async () => {
  const { store, links } = await storeWithWorld();
  const { id, links: others } = await store.addSnapshot(snapshotAt(0), 'Other');
  expect(await store.access.ownedBy([links.edit, others.owner, links.view])).toEqual([
    { id, name: 'Other', secret: others.owner },
  ]);
  expect(await store.access.ownedBy([])).toEqual([]);
});

test('an update changes only what it names, in only its world', async () => {
  const { store, id, links } = await storeWithWorld();
  const other = await store.addSnapshot(snapshotAt(0), 'Other');
  for (const changes of [{ frozen: true, chatOff: true }, { name: 'Lake' }, {}, { chatOff: false }]) {
    await store.access.update(id, changes);
  }
  await store.access.update(other.id, { settingsLocked: true });
  const rules = { ...DEFAULT_RULES, frozen: true };
  expect(await store.access.read(id)).toEqual({ name: 'Lake', rules, links, removed: [] });
  expect(await store.access.read(other.id)).toMatchObject({
    name: 'Other',
    rules: { ...DEFAULT_RULES, settingsLocked: true },
  });
});

function crowd(id: string, count: number, removed: number): string {
  const rows = Array.from({ length: count }, (_, n) => `('${id}', 'p${n}', 'P', ${n}, ${removed})`);
  return `insert into visitors values ${rows.join()}`;
}

test('visitors are listed newest first and bounded, but a removed one is never forgotten', async () => {
  const { store, id } = await storeWithWorld();
  await query(store, crowd(id, LIMITS.visitors, 0));
  await store.access.setRemoved(id, 'p0', true);
  await store.access.noteVisitors(id, [
    ['a', 'A'],
    ['b', 'B'],
  ]);
  await store.access.noteVisitors(id, [['a', 'Z']]);
  const visitors = await store.access.visitors(id);
  expect(visitors).toHaveLength(LIMITS.visitors + 1);
  expect([...visitors.slice(0, 2), ...visitors.slice(-2)]).toMatchObject([
    { id: 'a', name: 'Z', removed: false },
    { id: 'b' },
    { id: 'p2' },
    { id: 'p0', name: 'P', removed: true },
  ]);
  await store.access.noteVisitors(id, [['p0', 'Another name']]);
  expect((await store.access.read(id)).removed).toEqual(['p0']);
  await store.access.setRemoved(id, 'p0', false);
  expect((await store.access.read(id)).removed).toEqual([]);
});

test('removed players are bounded', async () => {
  const { store, id } = await storeWithWorld();
  await query(store, crowd(id, LIMITS.removedPlayers, 1));
  await expect(store.access.setRemoved(id, 'one more', true)).rejects.toThrow(/Replace its links instead/);
  expect((await store.access.read(id)).removed).toHaveLength(LIMITS.removedPlayers);
});

test('a join code gives its link however it is typed', async () => {
  const { store, id, links } = await storeWithWorld();
  const issued = await store.codes.issue(id, 'view', 10);
  const { code } = issued;
  expect(issued).toEqual({
    code: expect.stringMatching(/^[^01ILO]{4}-[^01ILO]{4}$/),
    role: 'view',
    expiresInSeconds: 600,
  });
  expect(await store.codes.current(id)).toMatchObject({ code, role: 'view' });
  for (const typed of [code, ` ${code.toLowerCase().replace('-', ' ')}\n`, code.replace('-', '–')]) {
    expect(await store.codes.redeem(typed)).toBe(links.view);
  }
  for (const typed of ['', '\0', code.slice(1), '%%%%%%%%'])
    expect(await store.codes.redeem(typed)).toBeUndefined();
});

test('a join code ends with its time, by the next code, with its link, and when told', async () => {
  const { store, id } = await storeWithWorld();
  for (const end of [
    () => query(store, 'update codes set expires_at = expires_at - 600000'),
    () => store.codes.issue(id, 'view', 10),
    () => store.access.replaceLink(id, 'edit'),
    () => store.codes.end(id),
  ]) {
    const { code } = await store.codes.issue(id, 'edit', 10);
    await store.access.replaceLink(id, 'view');
    expect(await store.codes.redeem(code)).toBe((await store.access.read(id)).links.edit);
    await end();
    expect(await store.codes.redeem(code)).toBeUndefined();
    expect((await store.codes.current(id))?.code).not.toBe(code);
  }
});

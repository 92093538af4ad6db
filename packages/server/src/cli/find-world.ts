import { Refusal } from '@spillway/shared/refusal';
import type { NewWorld } from '@spillway/shared/routes';
import { parseLink } from '@spillway/shared/sync/replica/connection';
import { Argument } from 'commander';
import { type DatabaseLocation, describeLocation } from '../storage/database/database';
import type { Store } from '../storage/store';
import { withExistingStore } from './with-store';

export function worldArgument(): Argument {
  return new Argument('<world>', "the world's name, its id, or one of its links");
}

/** Finds a world by link, id or name. `worlds` are sorted oldest first, and `where` names their source in messages. */
export function findWorld(worlds: NewWorld[], wanted: string, where: string): NewWorld {
  if (/^https?:\/\//.test(wanted.trim())) {
    const { secret } = parseLink(wanted);
    const linked = worlds.find(({ links }) => Object.values(links).includes(secret));
    if (!linked) throw new Refusal(`That link opens no world in ${where}.`);
    return linked;
  }
  const named = worlds.filter(({ name }) => name.normalize() === wanted.normalize());
  const found = worlds.find(({ id }) => id === wanted) ?? (named.length === 1 ? named[0] : undefined);
  if (found) return found;
  if (named.length > 1) {
    const ids = named.slice(-10).map(({ id }) => id);
    throw new Refusal(
      `${named.length} worlds are called "${wanted}". Give the link or the id of one instead: ${ids.join(', ')}.`,
    );
  }
  const names = [...new Set(worlds.map(({ name }) => `"${name}"`))].slice(-10).join(', ');
  throw new Refusal(`No world in ${where} is called "${wanted}".${names && ` The newest are ${names}.`}`);
}

export function withWorld<T>(
  location: DatabaseLocation,
  wanted: string,
  work: (store: Store, world: NewWorld) => Promise<T>,
): Promise<T> {
  return withExistingStore(location, async (store) =>
    work(store, findWorld(await store.list(), wanted, describeLocation(location))),
  );
}

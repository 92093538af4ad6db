import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { Refusal } from '@spillway/shared/refusal';
import { formatLink } from '@spillway/shared/sync/replica/connection';
import { Command } from 'commander';
import { DEFAULTS } from '../server-options';
import { type DatabaseLocation, describeLocation } from '../storage/database/database';
import { codeOf, UnknownOutcome } from '../storage/database/failures';
import { DATABASE_FILE } from '../storage/database/sqlite';
import { Store } from '../storage/store';
import { describeSystemError } from '../system-error';
import { databaseOption, dataOption } from './options';

/** A command that takes `--data` and `--database`. */
export function storeCommand(name: string): Command {
  return new Command(name).addOption(dataOption()).addOption(databaseOption());
}

export async function withStore<T>(
  location: DatabaseLocation,
  work: (store: Store) => Promise<T>,
): Promise<T> {
  const store = await Store.open(location);
  try {
    return await work(store);
  } catch (cause) {
    // Only the database's errors have a code. Any other error is a bug, so its stack is printed.
    if (!codeOf(cause) && !(cause instanceof UnknownOutcome)) throw cause;
    throw new Refusal(`Could not finish in ${describeLocation(location)}: ${describeSystemError(cause)}`, {
      cause,
    });
  } finally {
    await store.close();
  }
}

/** Like `withStore`, but never creates the store, so that a mistyped folder is not made. */
export async function withExistingStore<T>(
  location: DatabaseLocation,
  work: (store: Store) => Promise<T>,
): Promise<T> {
  if (!location.database && !existsSync(join(location.data, DATABASE_FILE))) {
    throw new Refusal(
      `There are no worlds in ${describeLocation(location)}. Name the server's folder with --data, or its database with --database.`,
    );
  }
  return withStore(location, work);
}

/** Returns a function that turns a secret into a share link, at the address where the worlds were last served. */
export async function linkMaker(store: Store): Promise<(secret: string) => string> {
  const origin = (await store.lastOrigin()) ?? `http://localhost:${DEFAULTS.port}`;
  return (secret) => formatLink(origin, secret);
}

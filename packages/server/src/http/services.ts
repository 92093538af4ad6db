import { LIMITS } from '@spillway/shared/limits';
import type { Context } from 'hono';
import { Queue } from '../jobs/queue';
import type { JobRunner } from '../jobs/workshop';
import { warn } from '../log';
import type { Directory } from '../rooms/directory';
import type { Store } from '../storage/store';
import { Rates } from './rates';
import { Recent } from './recent';
import { Uploads } from './uploads';

export interface ApiOptions {
  store: Store;
  directory: Directory;
  jobs: JobRunner;
  hostKey?: string;
  maxWorlds: number;
  publicUrl: () => string | null;
  addressOf: (c: Context) => string;
  /** The clock of the rates. */
  nowMs?: () => number;
}

/** What the routes of one server share. */
export interface Services extends ApiOptions {
  rates: Rates;
  queue: Queue;
  uploads: Uploads;
  /** Why a link stopped working, by its secret, for those that this process ended. */
  endedLinks: Recent<string>;
  /** Has a world's room apply a change that is already stored. */
  announce(worldId: string): Promise<void>;
}

export function createServices(options: ApiOptions): Services {
  return {
    ...options,
    rates: new Rates(options.nowMs ?? (() => performance.now())),
    queue: new Queue(),
    uploads: new Uploads(),
    endedLinks: new Recent(LIMITS.rateKeys),
    // The room finds the change at its next renewal anyway, and an error here would lose a new owner link.
    announce: (worldId) =>
      options.directory.refresh(worldId).catch((error: unknown) => warn('Could not reach a room', error)),
  };
}

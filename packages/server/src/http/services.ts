import { LIMITS } from '@spillway/shared/limits';
import type { TileSource } from '@spillway/shared/terrain/fetch/tile-source';
import type { Context } from 'hono';
import { LRUCache } from 'lru-cache';
import { FairQueue } from '../jobs/fair-queue';
import type { JobRunner } from '../jobs/job-runner';
import type { RoomDirectory } from '../rooms/directory';
import type { Store } from '../storage/store';
import { Rates } from './middleware/rates';
import { Downloads } from './transfer/downloads';
import { Uploads } from './transfer/uploads';

export interface ApiOptions {
  store: Store;
  directory: RoomDirectory;
  jobs: JobRunner;
  hostKey?: string;
  maxWorlds: number;
  publicUrl: () => string | null;
  /** Where the page may fetch heights from, if anywhere. */
  tiles?: TileSource | null;
  addressOf: (c: Context) => string;
  /** The clock that the rate limits use. */
  nowMs?: () => number;
}

/** What the routes of one server share. */
export interface Services extends ApiOptions {
  rates: Rates;
  queue: FairQueue;
  uploads: Uploads;
  downloads: Downloads;
  /**
   * Why each link that this process revoked no longer works, by secret. It is set first, so no request finds it
   * missing.
   */
  endedLinks: LRUCache<string, string>;
}

export function createServices(options: ApiOptions): Services {
  return {
    ...options,
    rates: new Rates(options.nowMs ?? (() => performance.now())),
    queue: new FairQueue(),
    uploads: new Uploads(),
    downloads: new Downloads(),
    endedLinks: new LRUCache({ max: LIMITS.rateKeys }),
  };
}

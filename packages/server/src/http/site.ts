import type { IncomingMessage } from 'node:http';
import type { HttpBindings } from '@hono/node-server';
import { LIMITS } from '@spillway/shared/limits';
import { type Context, Hono, type MiddlewareHandler } from 'hono';
import { matchedRoutes } from 'hono/route';
import { within } from '../deadline';
import { log, warn } from '../log';
import type { Metrics } from '../metrics';
import { type Options, tileSourceOf } from '../server-options';
import { CannotWrite, DiskFull } from '../storage/database/failures';
import { isSameSecret } from './middleware/access';
import { isLocalRequest } from './middleware/proxy';
import { securityHeaders } from './middleware/security-headers';
import { createPage, inlineScriptHashes } from './page';

export interface SiteParts {
  api: Hono;
  metrics: Metrics;
  pageFolder: string;
  pingDatabase: () => Promise<void>;
  isStopping: () => boolean;
}

const NOT_FOUND =
  'Spillway has nothing at this address. If a proxy serves it under a sub-path, start it with --public-url.';

export function incomingOf(c: Context): IncomingMessage {
  return (c.env as HttpBindings).incoming;
}

/** Everything that is served over HTTP: the page, the routes under /api, /health and /metrics. */
export function createSite(parts: SiteParts, options: Options): Hono {
  const { metricsToken, redis } = options;
  const { api, metrics, pageFolder, isStopping } = parts;
  const site = new Hono();
  site.use(
    observe(metrics),
    securityHeaders(inlineScriptHashes(pageFolder), redis !== undefined, tileSourceOf(options)),
  );
  site.use(async (c, next) => {
    await next();
    if (!c.res.headers.has('Cache-Control')) c.header('Cache-Control', 'no-store');
  });

  const databaseStatus = databaseCheck(parts.pingDatabase);
  site.get('/health', async (c) => {
    const status = isStopping() ? 'stopping' : await databaseStatus();
    return c.json({ status }, status === 'ok' ? 200 : 503);
  });

  site.get('/metrics', async (c) => {
    if (metricsToken && !isSameSecret(c.req.header('Authorization') ?? '', `Bearer ${metricsToken}`)) {
      return c.json({ error: 'Metrics take the metrics token.' }, 401, { 'WWW-Authenticate': 'Bearer' });
    }
    if (!metricsToken && !isLocalRequest(incomingOf(c))) {
      return c.json({ error: "Only the server's machine may read metrics, or set --metrics-token." }, 403);
    }
    return c.body(await metrics.text(), 200, { 'Content-Type': metrics.contentType });
  });

  site.use('/api/*', async (c, next) => {
    if (!isStopping()) return next();
    return c.json({ error: 'The server is stopping.' }, 503, { 'Retry-After': '2', Connection: 'close' });
  });
  site.route('/api', api);
  site.route('/', createPage(pageFolder));

  site.notFound((c) => c.json({ error: NOT_FOUND }, 404));
  site.onError((error, c) => {
    warn('A request failed', error);
    return c.json({ error: 'The server failed. Its log says why.' }, 500);
  });
  return site;
}

/**
 * Logs and times each request. It records the route's pattern and never the URL, so no client's text reaches a log or
 * a label.
 */
function observe(metrics: Metrics): MiddlewareHandler {
  return async (c, next) => {
    const startMs = performance.now();
    await next();
    const ms = performance.now() - startMs;
    const matched = matchedRoutes(c).findLast(({ method }) => method !== 'ALL');
    const request = {
      method: matched?.method ?? 'other',
      route: matched?.path ?? 'other',
      status: c.res.status,
    };
    metrics.noteRequest(request, ms / 1000);
    log.debug({ ...request, ms: Math.round(ms) }, 'Answered a request');
  };
}

/** Each status of /health that is about the database, and what the log says when it begins. */
const DATABASE_STATUSES = {
  ok: 'The database answers again',
  'no database': 'The database does not answer',
  'disk full': "The database's disk is full",
  'cannot write': 'The database cannot be written',
};
type DatabaseStatus = keyof typeof DATABASE_STATUSES;

function statusOf(outcome: boolean | Error): DatabaseStatus {
  if (outcome instanceof DiskFull) return 'disk full';
  if (outcome instanceof CannotWrite) return 'cannot write';
  return outcome === true ? 'ok' : 'no database';
}

/** Makes the database check of /health. Anyone may call that route, so concurrent calls share one query. */
function databaseCheck(ping: () => Promise<void>): () => Promise<DatabaseStatus> {
  let checking: Promise<DatabaseStatus> | undefined;
  let previous: DatabaseStatus = 'ok';
  const check = async (): Promise<DatabaseStatus> => {
    const outcome = await within(LIMITS.healthSeconds, ping()).catch((error: Error) => error);
    const status = statusOf(outcome);
    if (status !== previous) {
      if (status === 'ok') log.info(DATABASE_STATUSES.ok);
      else warn(DATABASE_STATUSES[status], outcome || undefined);
    }
    checking = undefined;
    return (previous = status);
  };
  return () => (checking ??= check());
}

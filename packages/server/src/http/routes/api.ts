import { Refusal } from '@spillway/shared/refusal';
import type { ServerInfo } from '@spillway/shared/routes';
import { type Context, Hono } from 'hono';
import type { ContentfulStatusCode } from 'hono/utils/http-status';
import { version } from '../../../../../package.json';
import { Busy } from '../../busy';
import { warn } from '../../log';
import { HttpError } from '../http-error';
import { anyone, deadLink, type LinkAuth } from '../middleware/access';
import { sameOriginOnly } from '../middleware/origin';
import { type ApiOptions, createServices, type Services } from '../services';
import { challengeRoutes } from './challenge';
import { checkpointRoutes } from './checkpoints';
import { exportRoutes } from './export';
import { floodRoutes } from './floods';
import { joinRoutes } from './join';
import { linkRoutes } from './links';
import { newWorldRoutes } from './new-world';
import { ownedRoutes } from './owned';
import { peopleRoutes } from './people';
import { worldRoutes } from './world';

const ROUTES = [
  joinRoutes,
  newWorldRoutes,
  worldRoutes,
  linkRoutes,
  ownedRoutes,
  peopleRoutes,
  checkpointRoutes,
  exportRoutes,
  floodRoutes,
  challengeRoutes,
];

/** Everything under /api. `docs/hosts/routes.md` lists it. */
export function createApi(options: ApiOptions): Hono {
  const services = createServices(options);
  const api = new Hono();
  api.use(async (c, next) => {
    await next();
    c.header('Cache-Control', 'no-store');
  });
  api.use(sameOriginOnly(options));
  api.get('/server', anyone, (c) =>
    c.json<ServerInfo>({
      version,
      needsHostKey: Boolean(options.hostKey),
      publicUrl: options.publicUrl(),
      tiles: options.tiles ?? null,
    }),
  );
  for (const routes of ROUTES) api.route('/', routes(services));
  api.all('*', (c) => c.json({ error: 'There is no such route.' }, 404));
  api.onError(async (error, c) => answerTo(await causeOf(error, c, services), c));
  return api;
}

/** A request fails in many ways if its world is deleted meanwhile. This turns all of them into the dead link's error. */
async function causeOf(error: Error, c: Context, services: Services): Promise<Error> {
  const auth = c.get('auth') as LinkAuth | undefined;
  if (!auth || error instanceof HttpError) return error;
  const link = await services.store.access.find(auth.secret).catch(() => auth);
  return link ? error : deadLink(auth.secret, services);
}

function answerTo(error: Error, c: Context): Response {
  if (error instanceof HttpError) {
    const { retrySeconds, needsHostKey } = error.details;
    if (retrySeconds) c.header('Retry-After', `${retrySeconds}`);
    return c.json({ error: error.message, needsHostKey }, error.status as ContentfulStatusCode);
  }
  if (error instanceof Busy) return c.json({ error: error.message }, 503, { 'Retry-After': '5' });
  if (error instanceof Refusal) return c.json({ error: error.message }, 400);
  warn('A request failed', error);
  return c.json({ error: 'The server could not do that. Its log says why.' }, 500);
}

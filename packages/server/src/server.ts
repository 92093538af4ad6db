import { X509Certificate } from 'node:crypto';
import type { Server as SecureServer } from 'node:https';
import type { AddressInfo } from 'node:net';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Refusal } from '@spillway/shared/refusal';
import { type Certificate, ownCertificate, readCertificate } from './certificate';
import { Listener } from './http/listener';
import { clientAddress } from './http/middleware/proxy';
import { createApi } from './http/routes/api';
import { createSite, incomingOf } from './http/site';
import { WorkerJobRunner } from './jobs/job-runner';
import { warn } from './log';
import { Metrics } from './metrics';
import { formatOrigin, isLoopback, isWildcard, lanAddresses } from './network';
import { createColyseus } from './rooms/colyseus';
import { RoomDirectory } from './rooms/directory';
import { MEGABYTE, type Options, tileSourceOf } from './server-options';
import { Store } from './storage/store';
import { describeSystemError } from './system-error';
import { ThreadPool } from './threads/thread-pool';

export { DEFAULTS } from './server-options';

const CERTIFICATE_CHECK_MS = 60 * 60 * 1000;

export interface RunningServer {
  /** The server's origin from this machine, such as `http://localhost:2567`. */
  origin: string;
  /** The origins at which other machines reach the server directly, with the likeliest first. */
  networkOrigins(): string[];
  /** The address to give to others, where the server knows one. */
  publicUrl(): string | null;
  /** The SHA-256 fingerprint of the certificate. */
  fingerprint?: string;
  store: Store;
  /** Saves every open world, and stops the server. */
  close(): Promise<void>;
}

/** Colyseus's matchmaker is global, so a process can run only one server. */
let running = false;

export async function serve(options: Options): Promise<RunningServer> {
  if (running)
    throw new Refusal('A process can run one Spillway server at a time. Close the other one first.');
  running = true;
  // Each part adds the function that stops it. They are called in reverse order.
  const stops: (() => unknown)[] = [() => (running = false)];
  let closing: Promise<void> | undefined;
  const close = (): Promise<void> => (closing ??= stopAll(stops));
  try {
    return { ...(await start(options, stops, () => closing !== undefined)), close };
  } catch (error) {
    await close().catch((cause: unknown) => warn('Could not stop cleanly', cause));
    throw error;
  }
}

async function start(
  options: Options,
  stops: (() => unknown)[],
  isStopping: () => boolean,
): Promise<Omit<RunningServer, 'close'>> {
  const { port, host, data, database, redis, publicAddress, hostKey, maxWorlds } = options;
  const loadCertificate = certificateSource(options);
  const certificate = await loadCertificate?.();
  const store = await Store.openToServe({ data, database });
  stops.push(() => store.close());

  const listener = new Listener(certificate);
  const colyseus = await createColyseus(listener.server, { redis, publicAddress });
  const threads = new ThreadPool({ size: options.threads });
  const directory = new RoomDirectory(store, {
    threads,
    clustered: redis !== undefined,
    maxRooms: options.maxOpenWorlds,
    maxPlayers: options.maxPlayers,
    memoryBytes: options.maxMemory * MEGABYTE,
  });
  const jobs = new WorkerJobRunner();
  // The port closes late, so that until then /health and the routes can say that the server is stopping.
  stops.push(
    () => colyseus.gracefullyShutdown(false),
    () => listener.close(),
    () => listener.drain(),
    () => threads.close(),
    () => directory.close(),
    () => jobs.close(),
  );

  let bound = { address: host, port };
  const originAt = (name: string): string => formatOrigin(options.https, name, bound.port);
  const networkOrigins = (): string[] => networkAddresses(bound.address).map(originAt);
  // The address is looked up at each call, as a laptop changes networks.
  const publicUrl = (): string | null =>
    options.publicUrl ?? (options.lan ? networkOrigins().at(0) : null) ?? null;

  const api = createApi({
    store,
    directory,
    jobs,
    hostKey,
    maxWorlds,
    publicUrl,
    tiles: tileSourceOf(options),
    addressOf: (c) => clientAddress(incomingOf(c), options.trustProxy),
  });
  const pageFolder = fileURLToPath(new URL('page', import.meta.url));
  const metrics = new Metrics(directory, threads);
  const site = createSite(
    { api, metrics, pageFolder, isStopping, pingDatabase: () => store.ping() },
    options,
  );
  listener.route(site, options);

  await colyseus.listen(port, host).catch((cause: NodeJS.ErrnoException) => {
    const reason =
      cause.code === 'EADDRINUSE'
        ? 'another program is using that port. Stop it, or choose another port'
        : describeSystemError(cause);
    throw new Refusal(`Cannot listen on ${host} port ${port}: ${reason}.`, { cause });
  });
  bound = listener.server.address() as AddressInfo;
  if (loadCertificate) stops.push(keepRenewing(listener.server as SecureServer, loadCertificate));

  const local = isWildcard(bound.address) || ['127.0.0.1', '::1'].includes(bound.address);
  return {
    origin: originAt(local ? 'localhost' : bound.address),
    networkOrigins,
    publicUrl,
    fingerprint: certificate && new X509Certificate(certificate.cert).fingerprint256,
    store,
  };
}

/** Calls every stop function, last first, even if one fails. Then it throws the first failure. */
async function stopAll(stops: (() => unknown)[]): Promise<void> {
  const failures: unknown[] = [];
  for (const stop of [...stops].reverse()) {
    try {
      await stop();
    } catch (error) {
      failures.push(error);
    }
  }
  if (failures.length > 0) throw failures[0];
}

function networkAddresses(host: string): string[] {
  if (isWildcard(host)) return lanAddresses();
  return isLoopback(host) ? [] : [host];
}

function certificateSource(options: Options): (() => Promise<Certificate>) | undefined {
  const { https, cert, key, data, host, publicUrl } = options;
  if (!https) return undefined;
  if (cert && key) return () => readCertificate(cert, key);
  const machine = hostname().replace(/\.local$/, '');
  const names = [
    ...['localhost', '127.0.0.1', '::1'],
    ...(/^[a-z\d][a-z\d.-]*$/i.test(machine) ? [machine, `${machine}.local`] : []),
    ...networkAddresses(host),
    ...(publicUrl ? [new URL(publicUrl).hostname.replace(/^\[|\]$/g, '')] : []),
  ];
  return () => ownCertificate(join(data, 'tls'), names);
}

/** Reloads the certificate at intervals. Returns a function that stops the reloading. */
function keepRenewing(server: SecureServer, load: () => Promise<Certificate>): () => void {
  const renew = (): Promise<void> =>
    load().then(
      (certificate) => server.setSecureContext(certificate),
      (error: unknown) => warn('Could not renew the certificate, so the old one stays', error),
    );
  const timer = setInterval(() => void renew(), CERTIFICATE_CHECK_MS);
  return () => clearInterval(timer);
}

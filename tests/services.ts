/** Redis, PostgreSQL and nginx, each on loopback with a temporary folder. */
import { type ChildProcess, execFileSync, spawn, type SpawnOptions } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { chmodSync, chownSync, existsSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { type AddressInfo, connect, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import pg from 'pg';

export interface Service {
  url: string;
  child: ChildProcess;
  stop(): Promise<void>;
}

const DEBIAN_POSTGRES = '/usr/lib/postgresql';
const START_MS = 30_000;

export async function freePorts(count: number): Promise<number[]> {
  const servers = Array.from({ length: count }, () => createServer().listen(0, '127.0.0.1'));
  await Promise.all(servers.map((server) => once(server, 'listening')));
  const ports = servers.map((server) => (server.address() as AddressInfo).port);
  await Promise.all(servers.map((server) => once(server.close(), 'close')));
  return ports;
}

/** Given the URL of one that was stopped, it takes that one's place, with nothing in it. */
export async function startRedis(url?: string): Promise<Service> {
  const program = find('redis-server', 'redis-server');
  url ??= `redis://:${randomUUID()}@127.0.0.1:${(await freePorts(1))[0]}`;
  const { port, password } = new URL(url);
  const flags = ['--bind', '127.0.0.1', '--port', port, '--requirepass', password, '--save', ''];
  return launch(program, flags, { url, folder: newFolder(), signal: 'SIGKILL', probe: () => knock(url) });
}

export async function startPostgres(): Promise<Service> {
  const versions = existsSync(DEBIAN_POSTGRES) ? readdirSync(DEBIAN_POSTGRES) : [];
  const folders = versions
    .sort((a, b) => Number(b) - Number(a))
    .map((name) => join(DEBIAN_POSTGRES, name, 'bin'));
  const [initdb, postgres] = ['initdb', 'postgres'].map((name) => find(name, 'postgresql', folders));
  const folder = newFolder();
  const password = randomUUID();
  writeFileSync(join(folder, 'password'), password);
  // PostgreSQL will not run as root.
  const idOfNobody = (flag: string): number => Number(execFileSync('id', [flag, 'nobody']));
  const user = process.getuid?.() === 0 ? { uid: idOfNobody('-u'), gid: idOfNobody('-g') } : undefined;
  if (user) for (const path of [folder, join(folder, 'password')]) chownSync(path, user.uid, user.gid);
  const setup = '-D data -U spillway --pwfile password -A scram-sha-256 -E UTF8 --no-locale --no-sync';
  execFileSync(initdb, setup.split(' '), { cwd: folder, stdio: 'pipe', ...user });

  const [port] = await freePorts(1);
  const url = `postgres://spillway:${password}@127.0.0.1:${port}/postgres`;
  const flags = ['-D', 'data', '-h', '127.0.0.1', '-p', String(port), '-k', ''];
  return launch(postgres, flags, {
    url,
    folder,
    user,
    signal: 'SIGQUIT',
    probe: () => query(url, 'select 1'),
  });
}

/** `site` is what goes inside its `http` block. */
export function startNginx(site: string, url: string): Promise<Service> {
  const program = find('nginx', 'nginx-light', ['/usr/sbin']);
  const folder = newFolder();
  // As root its workers run as another user.
  chmodSync(folder, 0o755);
  const paths = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map(
    (name) => `${name}_temp_path ${name};`,
  );
  const main = 'daemon off; pid nginx.pid; error_log stderr; events {}';
  writeFileSync(join(folder, 'nginx.conf'), `${main} http { access_log off; ${paths.join(' ')}\n${site}\n}`);
  const flags = ['-p', folder, '-c', 'nginx.conf', '-e', 'stderr'];
  return launch(program, flags, { url, folder, signal: 'SIGTERM', probe: () => knock(url) });
}

export async function query(url: string, text: string): Promise<void> {
  const client = new pg.Client(url);
  await client.connect();
  await client.query(text).finally(() => client.end());
}

function find(program: string, debianPackage: string, folders: string[] = []): string {
  const places = [...folders, ...(process.env.PATH ?? '').split(delimiter)];
  const path = places.map((folder) => join(folder, program)).find((candidate) => existsSync(candidate));
  if (path) return path;
  throw new Error(
    `The cluster tests need ${program} on the PATH. On Debian: apt-get install ${debianPackage}`,
  );
}

function newFolder(): string {
  return mkdtempSync(join(tmpdir(), 'spillway-cluster-'));
}

async function knock(url: string): Promise<void> {
  const socket = connect(Number(new URL(url).port), '127.0.0.1');
  await once(socket, 'connect').finally(() => socket.destroy());
}

interface Launch {
  url: string;
  folder: string;
  user?: SpawnOptions;
  /** What stops it at once, with its children. */
  signal: NodeJS.Signals;
  probe(): Promise<void>;
}

async function launch(
  program: string,
  flags: string[],
  { url, folder, user, signal, probe }: Launch,
): Promise<Service> {
  const child = spawn(program, flags, { cwd: folder, ...user });
  const closed = once(child, 'close');
  let output = '';
  for (const stream of [child.stdout, child.stderr])
    stream?.on('data', (text: Buffer) => (output = (output + text.toString()).slice(-4000)));
  const stop = async (): Promise<void> => {
    child.kill(signal);
    await closed;
    rmSync(folder, { recursive: true, force: true });
  };
  for (const deadlineMs = Date.now() + START_MS; child.exitCode === null && Date.now() < deadlineMs;) {
    if (
      await probe().then(
        () => true,
        () => false,
      )
    )
      return { url, child, stop };
    await sleep(20);
  }
  await stop();
  throw new Error(`${program} did not start:\n${output}`);
}

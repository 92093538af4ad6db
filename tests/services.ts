/** Starts Redis, PostgreSQL and nginx for the suites, each on loopback with a temporary folder. */
import { type ChildProcess, execFileSync, spawn, type SpawnOptions } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { chmodSync, chownSync, existsSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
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

export interface Nginx extends Service {
  readAccessLog(): Promise<string>;
}

const DEBIAN_POSTGRES = '/usr/lib/postgresql';
const START_TIMEOUT_MS = 30_000;

export async function freePorts(count: number): Promise<number[]> {
  const servers = Array.from({ length: count }, () => createServer().listen(0, '127.0.0.1'));
  await Promise.all(servers.map((server) => once(server, 'listening')));
  const ports = servers.map((server) => (server.address() as AddressInfo).port);
  await Promise.all(servers.map((server) => once(server.close(), 'close')));
  return ports;
}

/** Starts an empty Redis. Give the URL of a stopped one to reuse its port and password. */
export async function startRedis(url?: string): Promise<Service> {
  const program = findProgram('redis-server', 'redis-server');
  url ??= `redis://:${randomUUID()}@127.0.0.1:${(await freePorts(1))[0]}`;
  const { port, password } = new URL(url);
  const flags = ['--bind', '127.0.0.1', '--port', port, '--requirepass', password, '--save', ''];
  return launch(program, flags, { url, folder: newFolder(), signal: 'SIGKILL', probe: () => probePort(url) });
}

export async function startPostgres(): Promise<Service> {
  const versions = existsSync(DEBIAN_POSTGRES) ? readdirSync(DEBIAN_POSTGRES) : [];
  const folders = versions
    .sort((a, b) => Number(b) - Number(a))
    .map((name) => join(DEBIAN_POSTGRES, name, 'bin'));
  const [initdb, postgres] = ['initdb', 'postgres'].map((name) => findProgram(name, 'postgresql', folders));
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

/** `site` goes inside the `http` block of the configuration, and must listen on the port of `url`. */
export async function startNginx(site: string, url: string): Promise<Nginx> {
  const program = findProgram('nginx', 'nginx-light', ['/usr/sbin']);
  const folder = newFolder();
  // When root starts nginx, its workers run as another user.
  chmodSync(folder, 0o755);
  const paths = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map(
    (name) => `${name}_temp_path ${name};`,
  );
  const main = 'daemon off; pid nginx.pid; error_log stderr; events {}';
  writeFileSync(
    join(folder, 'nginx.conf'),
    `${main} http { access_log access.log; ${paths.join(' ')}\n${site}\n}`,
  );
  const flags = ['-p', folder, '-c', 'nginx.conf', '-e', 'stderr'];
  const nginx = await launch(program, flags, { url, folder, signal: 'SIGTERM', probe: () => probePort(url) });
  return { ...nginx, readAccessLog: () => readFile(join(folder, 'access.log'), 'utf8') };
}

export async function query(url: string, text: string): Promise<void> {
  const client = new pg.Client(url);
  await client.connect();
  await client.query(text).finally(() => client.end());
}

function findProgram(program: string, debianPackage: string, folders: string[] = []): string {
  const searchPath = [...folders, ...(process.env.PATH ?? '').split(delimiter)];
  const path = searchPath.map((folder) => join(folder, program)).find((candidate) => existsSync(candidate));
  if (path) return path;
  throw new Error(`These tests need ${program} on the PATH. On Debian: apt-get install ${debianPackage}`);
}

function newFolder(): string {
  return mkdtempSync(join(tmpdir(), 'spillway-service-'));
}

async function probePort(url: string): Promise<void> {
  const socket = connect(Number(new URL(url).port), '127.0.0.1');
  await once(socket, 'connect').finally(() => socket.destroy());
}

interface LaunchOptions {
  url: string;
  folder: string;
  user?: SpawnOptions;
  /** The signal that stops the program and its children at once. */
  signal: NodeJS.Signals;
  /** Rejects until the program is ready. */
  probe: () => Promise<void>;
}

async function launch(
  program: string,
  flags: string[],
  { url, folder, user, signal, probe }: LaunchOptions,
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
  for (
    const deadlineMs = Date.now() + START_TIMEOUT_MS;
    child.exitCode === null && Date.now() < deadlineMs;
  ) {
    const isReady = await probe().then(
      () => true,
      () => false,
    );
    if (isReady) return { url, child, stop };
    await sleep(20);
  }
  await stop();
  throw new Error(`${program} did not start:\n${output}`);
}

/** What the parts of this program share: folders, the command, requests and small files. */
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Cell, Shape, WorldOptions } from 'spillway';

export const EMPTY: WorldOptions = { size: [32, 16, 32], terrain: 'empty' };
export const REFUSAL = { name: 'Refusal' };

export const box = (low: Cell, high: Cell): Shape & { box: [Cell, Cell] } => ({ box: [low, high] });
export const cell = (...at: Cell): Shape => box(at, at);
export const secretOf = (link: string): string => new URL(link).hash.slice(1);
export const linksIn = (text: string): string[] => text.match(/https?:\S+#\w+/g) ?? [];

/** In the current folder, which whoever runs this program clears away. */
export const newFolder = (): string => resolve(mkdtempSync('folder-'));

/** Later versions may add fields to any object. */
export function assertHas(actual: unknown, expected: object): void {
  const fields = Object.keys(expected).map((key) => [key, (actual as Record<string, unknown>)[key]]);
  assert.deepEqual(Object.fromEntries(fields), expected);
}

export function assertNear(actual: number, expected: number, tolerance: number): void {
  assert.ok(Math.abs(actual - expected) <= tolerance, `${actual} is not within ${tolerance} of ${expected}`);
}

export async function until(condition: () => unknown): Promise<void> {
  for (const deadlineMs = Date.now() + 60_000; !(await condition()); await sleep(10))
    assert.ok(Date.now() < deadlineMs, `This never came true: ${condition}`);
}

export async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

const PACKAGE = resolve('node_modules/spillway');
export const manifest = JSON.parse(readFileSync(join(PACKAGE, 'package.json'), 'utf8'));

/** Starts the installed command. Its arguments are the words of `line`, and then `more` as they are. */
export function start(line: string, variables: Record<string, string> = {}, ...more: string[]) {
  const args = [join(PACKAGE, manifest.bin.spillway), ...line.split(' ').filter(Boolean), ...more];
  const child = spawn(process.execPath, args, { env: { ...process.env, ...variables } });
  process.once('exit', () => child.kill('SIGKILL')).setMaxListeners(0);
  const output = { stdout: '', stderr: '' };
  child.stdout.on('data', (text) => (output.stdout += text));
  child.stderr.on('data', (text) => (output.stderr += text));
  const finished = once(child, 'close').then(([code]) => ({ code: code as number | null, ...output }));
  return { child, output, finished };
}

/** Runs a command that must succeed, and resolves to its standard output. */
export async function spillway(...args: Parameters<typeof start>): Promise<string> {
  const { code, stdout, stderr } = await start(...args).finished;
  assert.equal(code, 0, `spillway ${args[0]}: ${stderr}`);
  return stdout;
}

/** Starts a server, and resolves once it has printed its greeting. */
export async function serve(...args: Parameters<typeof start>) {
  const server = start(...args);
  await until(() => server.output.stdout.includes('://') || server.child.exitCode !== null);
  assert.equal(server.child.exitCode, null, server.output.stderr);
  return server;
}

export interface Asking {
  secret?: string;
  body?: object;
  headers?: Record<string, string>;
}

/** `route` is written as in the manual, such as "GET /api/world". */
export function request(
  base: string,
  route: string,
  { secret, body, headers }: Asking = {},
): Promise<Response> {
  const [method, path] = route.split(' ');
  return fetch(base + path, {
    method,
    headers: { ...(secret && { Authorization: `Bearer ${secret}` }), ...headers },
    body: body instanceof Uint8Array ? new Uint8Array(body) : JSON.stringify(body),
  });
}

/** An ASCII grid of 32 × 16 cells of 30 m, which rises evenly toward the east from 100 to 410 m. */
export function slopeGrid(): Buffer {
  const row = Array.from({ length: 32 }, (_, x) => 100 + 10 * x).join(' ');
  return Buffer.from(`ncols 32\nnrows 16\nxllcorner 0\nyllcorner 0\ncellsize 30\n${`${row}\n`.repeat(16)}`);
}

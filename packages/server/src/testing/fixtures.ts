/** Folders, servers and players that last as long as the test that asks for them. */
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished, vi } from 'vitest';
import type { Player, Server, ServerOptions } from '../api/types';
import { connect, startServer } from '../index';

export const SMALL_WORLD = { size: [16, 16, 16], terrain: 'empty' } as const;

export function temporaryFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), 'spillway-test-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/**
 * Starts a server on loopback, by default on a free port with a folder of its own. Its worlds run on the test's thread,
 * as a thread takes seconds to start from source.
 */
export async function testServer({
  port = 0,
  data = temporaryFolder(),
  ...others
}: ServerOptions = {}): Promise<Server> {
  const server = await startServer({ port, data, threads: 0, ...others });
  onTestFinished(() => server.close());
  return server;
}

export async function testPlayer(link: string, name = 'bot'): Promise<Player> {
  const player = await connect(link, { name });
  onTestFinished(() => player.close());
  return player;
}

/** The same world's link, on a server that has since got another port. */
export function linkAt(origin: string, link: string): string {
  return `${origin}/${new URL(link).hash}`;
}

export async function until(condition: () => unknown): Promise<void> {
  await vi.waitUntil(condition, { interval: 10, timeout: 60_000 });
}

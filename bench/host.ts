import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Program } from './processes';

const SERVER = '../bin/spillway.js';

export interface Host {
  link: URL;
  pid: number;
}

/** Makes a world as `spillway new` does with these arguments, and serves it from the built server, started afresh. */
export async function withHost<Result>(
  world: string[],
  use: (host: Host) => Promise<Result>,
  { onOneCore = false, flags = [] as string[] } = {},
): Promise<Result> {
  const data = mkdtempSync(join(tmpdir(), 'spillway-bench-'));
  const programs = [new Program(SERVER, ['new', ...world, '--data', data])];
  try {
    const secret = await programs[0].read(/#\w+/);
    const server = new Program(SERVER, ['--port', '0', '--data', data, '--log-level', 'warn', ...flags], {
      onOneCore,
    });
    programs.push(server);
    const link = new URL(`${await server.read(/http:\/\/[\w.]+:\d+/)}/${secret}`);
    return await use({ link, pid: server.child.pid ?? NaN });
  } finally {
    await Promise.all(programs.map((program) => program.stop()));
    rmSync(data, { recursive: true, force: true });
  }
}

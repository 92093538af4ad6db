/** A real nginx on loopback, with a configuration and a folder of its own. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { type AddressInfo, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { onTestFinished, vi } from 'vitest';

export async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

/** It lasts as long as the test. */
export async function startNginx(port: number, locations: string) {
  const program = [...(process.env.PATH ?? '').split(delimiter), '/usr/sbin']
    .map((folder) => join(folder, 'nginx'))
    .find(existsSync);
  if (!program) throw new Error('This test needs nginx. On Debian: sudo apt-get install nginx-light');

  const folder = await mkdtemp(join(tmpdir(), 'spillway-nginx-'));
  const temporary = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'];
  await writeFile(
    join(folder, 'nginx.conf'),
    `daemon off; master_process off; pid nginx.pid;
    events {}
    http {
      access_log access.log;
      ${temporary.map((name) => `${name}_temp_path ${name};`).join('\n')}
      server {
        listen 127.0.0.1:${port};
        location / { return 404; }
        ${locations}
      }
    }`,
  );
  const nginx = spawn(program, ['-p', folder, '-c', 'nginx.conf', '-e', 'stderr'], { stdio: 'inherit' });
  const exited = once(nginx, 'exit');
  onTestFinished(async () => {
    nginx.kill();
    await exited;
    await rm(folder, { recursive: true });
  });
  // It writes this once it listens.
  await vi.waitUntil(() => existsSync(join(folder, 'nginx.pid')) || nginx.exitCode !== null, 60_000);
  if (nginx.exitCode !== null) throw new Error('nginx did not start. It says why above.');
  return { accessLog: () => readFile(join(folder, 'access.log'), 'utf8') };
}

// Runs the server from its source, behind Vite. A change to the source restarts the server or reloads the page.
import { spawn } from 'node:child_process';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { createServer } from 'vite';
import { root } from './stamps.js';

const SERVER_PORT = '2568';
const target = `http://127.0.0.1:${SERVER_PORT}`;

const vite = await createServer({
  root: join(root, 'packages/client'),
  // A room's socket is at /process/room?sessionId=…
  server: { proxy: { '/api': target, '^/[\\w-]+/[\\w-]+\\?sessionId=': { target, ws: true } } },
});
await vite.listen();
if (!vite.resolvedUrls) throw new Error('Vite is not listening.');
const page = new URL(vite.resolvedUrls.local[0]).origin;

const tsx = fileURLToPath(import.meta.resolve('tsx/cli'));
const cli = ['packages/server/src/cli.ts', '--port', SERVER_PORT, '--data', 'build/dev-data'];
const server = spawn(process.execPath, [tsx, 'watch', '--clear-screen=false', ...cli], {
  cwd: root,
  stdio: ['ignore', 'pipe', 'inherit'],
});
server.stdout.on('data', (text) =>
  process.stdout.write(String(text).replaceAll(`http://localhost:${SERVER_PORT}`, page)),
);
server.on('exit', (code) => process.exit(code ?? 0));
for (const signal of /** @type {const} */ (['SIGINT', 'SIGTERM']))
  process.on(signal, () => server.kill(signal));

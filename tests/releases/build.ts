/** A built Spillway, reached only as a user reaches it: by its package, its command and its routes. */
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import type * as Spillway from '../../packages/server/src/index';

export interface RunningServer {
  url: string;
  stop(signal: 'SIGTERM' | 'SIGKILL'): Promise<void>;
}

export class Build {
  constructor(
    private readonly command: string,
    readonly api: typeof Spillway,
  ) {}

  /** Loads the package from `folder`, a clone that has been built. */
  static async load(folder: string): Promise<Build> {
    const api = await import(pathToFileURL(join(folder, 'dist/index.js')).href);
    return new Build(join(folder, 'bin/spillway.js'), api);
  }

  /** Runs a command to its end, and resolves to its standard output. */
  async run(...args: string[]): Promise<string> {
    return (await promisify(execFile)(process.execPath, [this.command, ...args])).stdout;
  }

  /** Starts a server on a free port of this machine. `storage` is `--data DIR` or `--database URL`. */
  async serve(storage: string[]): Promise<RunningServer> {
    const args = [this.command, '--port', '0', '--log-level', 'error', ...storage];
    const child = spawn(process.execPath, args, { stdio: ['ignore', 'pipe', 'inherit'] });
    const closed = once(child, 'close');
    let output = '';
    const url = await new Promise<string>((resolve, reject) => {
      child.stdout.on('data', (text) => {
        const link = /(http:\S+)\/#/.exec((output += text));
        if (link) resolve(link[1]);
      });
      closed.then(() => reject(new Error('The server stopped before it printed a link.')), reject);
    });
    return {
      url,
      async stop(signal) {
        child.kill(signal);
        await closed;
      },
    };
  }
}

import { type ChildProcessByStdio, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { availableParallelism } from 'node:os';
import { createInterface } from 'node:readline';
import type { Readable, Writable } from 'node:stream';
import { fileURLToPath } from 'node:url';

/** Whether a server can be held to one core, with the load on the others. */
export const CAN_PIN = availableParallelism() > 1 && spawnSync('taskset', ['-c', '0,1', 'true']).status === 0;

export function keepOffTheServersCore(): void {
  if (CAN_PIN) spawnSync('taskset', ['-apc', `1-${availableParallelism() - 1}`, `${process.pid}`]);
}

/** A Node program in a child process. Its path is relative to the folder of the bundled benchmarks. */
export class Program {
  readonly child: ChildProcessByStdio<Writable, Readable, null>;
  private readonly lines: AsyncIterator<string, undefined>;

  constructor(file: string, args: string[], { onOneCore = false } = {}) {
    const node = [process.execPath, fileURLToPath(new URL(file, import.meta.url)), ...args];
    const [command, ...rest] = onOneCore && CAN_PIN ? ['taskset', '-c', '0', ...node] : node;
    this.child = spawn(command, rest, { stdio: ['pipe', 'pipe', 'inherit'] });
    this.lines = createInterface(this.child.stdout)[Symbol.asyncIterator]();
  }

  /** Reads the program's output until a line matches, and returns the match. */
  async read(pattern: RegExp): Promise<string> {
    for (;;) {
      const { value } = await this.lines.next();
      if (value === undefined) throw new Error(`${this.child.spawnargs.join(' ')} ended early.`);
      const match = pattern.exec(value);
      if (match) return match[0];
    }
  }

  async stop(): Promise<void> {
    if (this.child.kill('SIGKILL')) await once(this.child, 'exit');
  }
}

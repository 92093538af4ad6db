/** Runs the command line in a process of its own. */
import { type ChildProcess, type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { inject, onTestFinished } from 'vitest';
import { until } from './fixtures';

export interface Run {
  child: ChildProcess;
  /** What the process has printed so far. */
  output: { stdout: string; stderr: string };
  finished: Promise<{ code: number | null; stdout: string; stderr: string }>;
}

export function spillway(...args: string[]): Run {
  return spillwayWith({}, ...args);
}

export function spillwayWith(variables: Record<string, string>, ...args: string[]): Run {
  const env = { ...process.env, ...variables };
  return follow(spawn(process.execPath, [inject('commandLine'), ...args], { env }));
}

/** Runs the command line with no file allowed to grow past `bytes`. POSIX counts that limit in blocks of 512. */
export function spillwayUnderFileLimit(bytes: number, ...args: string[]): Run {
  const script = `ulimit -f ${bytes / 512} && exec "$@"`;
  return follow(spawn('sh', ['-c', script, 'sh', process.execPath, inject('commandLine'), ...args]));
}

function follow(child: ChildProcessWithoutNullStreams): Run {
  const output = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr'] as const) {
    child[name].setEncoding('utf8').on('data', (text: string) => (output[name] += text));
  }
  const finished: Run['finished'] = new Promise((resolve) =>
    child.on('close', (code) => resolve({ code, ...output })),
  );
  onTestFinished(async () => {
    child.kill('SIGKILL');
    await finished;
  });
  return { child, output, finished };
}

/** Serves a folder on a free port, and resolves once the links are printed. */
export function serveFolder(data: string, ...flags: string[]): Promise<Run & { links: string[] }> {
  return untilServing(spillway('--port', '0', '--data', data, '--log-level', 'warn', ...flags));
}

export async function untilServing(run: Run): Promise<Run & { links: string[] }> {
  await until(() => run.output.stdout.includes('Ctrl+C') || run.child.exitCode !== null);
  const links = run.output.stdout.match(/https?:\S+#\w+/g);
  if (!links) throw new Error(`The server printed no link: ${run.output.stderr}`);
  return { ...run, links };
}

/** Runs a release's program as its author would: in a project of its own, which has the built package installed. */
import { execFile } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, readdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { buildSync } from 'esbuild';
import { onTestFinished } from 'vitest';
import type { Release } from './release';

const ROOT = join(import.meta.dirname, '../..');
/** Another built clone can be named, to show that a program passes on the release that it was written for. */
const PACKAGE = resolve(process.env.SPILLWAY_TEST_PACKAGE ?? ROOT);

/** The parts of a release's program, each of which is a process. The part named `cluster` needs that suite's services. */
export function partsOf({ programFolder }: Release): string[] {
  const names = readdirSync(programFolder).map((file) => file.replace(/\.ts$/, ''));
  return names.filter((name) => name !== 'support');
}

/** Rejects with the compiler's output unless the program compiles against the package's types. */
export async function checkTypes(release: Release): Promise<void> {
  const project = newProject(release);
  const compilerOptions = {
    strict: true,
    module: 'nodenext',
    types: ['node'],
    skipLibCheck: true,
    noEmit: true,
  };
  writeFileSync(join(project, 'tsconfig.json'), JSON.stringify({ compilerOptions }));
  await node(project, join(ROOT, 'node_modules/typescript/bin/tsc'));
}

/** Resolves to the report of Node's test runner, or rejects with it. */
export function runPart(release: Release, part: string, ...args: string[]): Promise<string> {
  const project = newProject(release);
  const entryPoints = [join(project, `${part}.ts`)];
  buildSync({ entryPoints, outdir: project, bundle: true, packages: 'external', format: 'esm' });
  return node(project, '--test-reporter=tap', `${part}.js`, ...args);
}

function newProject({ programFolder }: Release): string {
  const project = mkdtempSync(join(tmpdir(), 'spillway-program-'));
  onTestFinished(() => rmSync(project, { recursive: true, force: true }));
  cpSync(programFolder, project, { recursive: true });
  writeFileSync(join(project, 'package.json'), '{ "type": "module" }');
  mkdirSync(join(project, 'node_modules'));
  symlinkSync(PACKAGE, join(project, 'node_modules/spillway'), 'junction');
  symlinkSync(join(ROOT, 'node_modules/@types'), join(project, 'node_modules/@types'), 'junction');
  return project;
}

function node(cwd: string, ...args: string[]): Promise<string> {
  // A developer's own variables must not send the program to their data.
  const env = Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !name.startsWith('SPILLWAY_')),
  );
  return new Promise((resolve, reject) => {
    const child = execFile(process.execPath, args, { cwd, env }, (error, stdout, stderr) =>
      error ? reject(new Error(stdout + stderr)) : resolve(stdout),
    );
    onTestFinished(() => void child.kill());
  });
}

/** Bundles the command line once for a run of the tests. From its source, every start would take several times as long. */
import { mkdir, mkdtemp, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { build } from 'esbuild';
import type { TestProject } from 'vitest/node';

declare module 'vitest' {
  interface ProvidedContext {
    commandLine: string;
  }
}

export default async function setup(project: TestProject): Promise<() => Promise<void>> {
  // The bundle goes inside the repository, where it finds its dependencies.
  const parent = join(project.config.root, 'build');
  await mkdir(parent, { recursive: true });
  const outdir = await mkdtemp(join(parent, 'command-line-'));
  await build({
    absWorkingDir: project.config.root,
    entryPoints: ['cli', '*-worker'].map((name) => `packages/server/src/${name}.ts`),
    outdir,
    bundle: true,
    splitting: true,
    platform: 'node',
    format: 'esm',
    // Libraries go in too, as finding their files is most of a start. The database is native code.
    external: ['@photostructure/sqlite'],
    banner: { js: "const require = process.getBuiltinModule('module').createRequire(import.meta.url);" },
  });
  project.provide('commandLine', join(outdir, 'cli.js'));
  return () => rm(outdir, { recursive: true });
}

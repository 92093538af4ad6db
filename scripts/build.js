// Builds dist/: the command line, the scripting entry point and the worker with esbuild, and the page with Vite.
import { copyFile, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import * as esbuild from 'esbuild';
import * as vite from 'vite';
import { markDone, root, sourceStamp, installStamp } from './stamps.js';

const dist = join(root, 'dist');
const { dependencies } = JSON.parse(await readFile(join(root, 'package.json'), 'utf8'));

await rm(dist, { recursive: true, force: true });
await esbuild.build({
  entryPoints: ['index', 'cli', 'worker'].map((name) => join(root, `packages/server/src/${name}.ts`)),
  outdir: dist,
  bundle: true,
  splitting: true,
  platform: 'node',
  format: 'esm',
  target: 'node20',
  external: Object.keys(dependencies),
});
await copyFile(join(root, 'packages/server/src/api/types.ts'), join(dist, 'index.d.ts'));

await vite.build({ root: join(root, 'packages/client'), logLevel: 'warn' });
const assets = join(dist, 'page/assets');
for (const name of await readdir(assets)) {
  await writeFile(join(assets, `${name}.gz`), gzipSync(await readFile(join(assets, name)), { level: 9 }));
}

markDone(installStamp);
markDone(sourceStamp);

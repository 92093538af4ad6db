// Builds dist/: the command line, the scripting entry point and the workers with esbuild, the page with Vite, and the types.
import { execFile } from 'node:child_process';
import { readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { brotliCompress, constants, gzip } from 'node:zlib';
import * as esbuild from 'esbuild';
import * as vite from 'vite';
import manifest from '../package.json' with { type: 'json' };
import { buildWasm } from './build-wasm.js';
import { installStamp, markDone, root, sourceStamp } from './stamps.js';

const dist = join(root, 'dist');

await rm(dist, { recursive: true, force: true });
// The declarations take one core for several seconds, so a second process builds them meanwhile.
const typesBuilt = promisify(execFile)(process.execPath, [join(root, 'scripts/build-types.js')]);
await buildWasm();
await esbuild.build({
  absWorkingDir: root,
  entryPoints: ['index', 'cli', '*-worker'].map((name) => `packages/server/src/${name}.ts`),
  outdir: dist,
  bundle: true,
  splitting: true,
  platform: 'node',
  format: 'esm',
  target: 'node20',
  external: Object.keys(manifest.dependencies),
});

await vite.build({ root: join(root, 'packages/client'), logLevel: 'warn' });
const assets = join(dist, 'page/assets');
/** @type {Record<string, (bytes: Buffer) => Promise<Buffer>>} */
const PACKERS = {
  gz: (bytes) => promisify(gzip)(bytes, { level: 9 }),
  // The highest quality takes twice as long, to save 2%.
  br: (bytes) => promisify(brotliCompress)(bytes, { params: { [constants.BROTLI_PARAM_QUALITY]: 10 } }),
};
const compressible = (await readdir(assets)).filter((name) => /\.(js|css|svg|wasm)$/.test(name));
await Promise.all(
  compressible.flatMap((name) =>
    Object.entries(PACKERS).map(async ([extension, pack]) => {
      const bytes = await readFile(join(assets, name));
      const packed = await pack(bytes);
      if (packed.length < bytes.length) await writeFile(join(assets, `${name}.${extension}`), packed);
    }),
  ),
);
await typesBuilt;

markDone(installStamp);
markDone(sourceStamp);

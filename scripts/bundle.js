// Bundles code that imports WGSL as text, the way Vite does for the page.
import { readFile } from 'node:fs/promises';
import * as esbuild from 'esbuild';

/** @type {esbuild.Plugin} */
const rawImports = {
  name: 'raw-imports',
  setup(build) {
    build.onLoad({ filter: /\.wgsl$/ }, async ({ path }) => ({
      contents: await readFile(path),
      loader: 'text',
    }));
  },
};

/** @param {esbuild.BuildOptions} options */
export function bundle(options) {
  return esbuild.build({ bundle: true, format: 'esm', target: 'es2023', plugins: [rawImports], ...options });
}

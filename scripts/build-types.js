// Bundles the scripting interface, with all that it takes from `shared`, into dist/index.d.ts.
import { join } from 'node:path';
import { rollup } from 'rollup';
import { dts } from 'rollup-plugin-dts';
import { root } from './stamps.js';

const compilerOptions = {
  // Reached through node_modules, each file of `shared` would count as a library and get a compiler run of its own.
  paths: { '@spillway/shared/*': [join(root, 'packages/shared/src/*.ts')] },
  // `shared` needs no Node types, and they are slow to load.
  types: [],
};

const bundle = await rollup({
  input: join(root, 'packages/server/src/api/types.ts'),
  plugins: [dts({ tsconfig: join(root, 'packages/server/tsconfig.json'), compilerOptions })],
  treeshake: { moduleSideEffects: false },
});
const [{ imports }] = (await bundle.write({ file: join(root, 'dist/index.d.ts') })).output;
if (imports.length > 0)
  throw new Error(`The public types must stand alone, but they import ${imports.join(', ')}.`);

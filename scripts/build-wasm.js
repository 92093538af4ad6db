// Compiles wasm/ into a module of the shared rules, so that Node, a page and a worker all get it by one import.
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import asc from 'assemblyscript/asc';
import binaryen from 'assemblyscript/binaryen';
import { root } from './stamps.js';

/** AssemblyScript warns of vectors in exported signatures, but ours are only called from other AssemblyScript files. */
const QUIET = ['--disableWarning', '112'];

export async function buildWasm() {
  /** @type {Uint8Array | string | undefined} */
  let compiled;
  const { error } = await asc.main(
    [
      'wasm/index.ts',
      '--baseDir',
      root,
      '--outFile',
      'water.wasm',
      '--runtime',
      'stub',
      '--enable',
      'simd',
      ...QUIET,
    ],
    { stderr: process.stderr, writeFile: (_, bytes) => void (compiled = bytes) },
  );
  if (error) throw error;
  if (!(compiled instanceof Uint8Array)) throw new Error('AssemblyScript wrote no binary.');

  // The engine of Node 20 inlines nothing, and the kernels are made of small functions.
  const module = binaryen.readBinary(compiled);
  const { SIMD128, BulkMemory, BulkMemoryOpt, SignExt, MutableGlobals } = binaryen.Features;
  module.setFeatures(SIMD128 | BulkMemory | BulkMemoryOpt | SignExt | MutableGlobals);
  binaryen.setOptimizeLevel(3);
  binaryen.setShrinkLevel(0);
  binaryen.setAlwaysInlineMaxSize(4000);
  module.optimize();
  module.optimize();
  await writeFile(
    join(root, 'packages/shared/src/water/wasm.generated.ts'),
    `export const WASM = new Uint8Array([${module.emitBinary().join()}]);\n`,
  );
}

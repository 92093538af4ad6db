// Compiles wasm/ into a module of the shared rules, so that Node, a page and a worker all get it by one import.
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import asc from 'assemblyscript/asc';
import binaryen from 'assemblyscript/binaryen';
import { root } from './stamps.js';

/** AssemblyScript warns of vectors in exported signatures, but ours are only called from other AssemblyScript files. */
const QUIET = ['--disableWarning', '112'];

/** The room at the start of memory that is kept for vector constants. */
const CONSTANT_BYTES = 2048;

/**
 * V8 builds a vector constant from two halves wherever it is used, in three or four instructions. This moves the
 * constants into memory, where each is one load.
 *
 * @param {string} text A module in the text format.
 */
function poolConstants(text) {
  /** @type {string[]} */
  const pool = [];
  const start = text.indexOf('\n (func ');
  const functions = text
    .slice(start)
    .replace(/\(v128\.const i32x4 ([^)]*)\)/g, (constant, /** @type {string} */ words) => {
      if (/^(0x0+ ?)+$/.test(words)) return constant;
      if (!pool.includes(words)) pool.push(words);
      return `(v128.load offset=${16 * pool.indexOf(words)} (i32.const 0))`;
    });
  const bytes = Buffer.from(Uint32Array.from(pool.flatMap((words) => words.split(' ').map(Number))).buffer);
  if (bytes.length > CONSTANT_BYTES) throw new Error('The vector constants need more room.');
  const data = `\n (data (i32.const 0) "${bytes.toString('hex').replace(/../g, '\\$&')}")`;
  return text.slice(0, start) + data + functions;
}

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
      '--memoryBase',
      String(CONSTANT_BYTES),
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
  const features = SIMD128 | BulkMemory | BulkMemoryOpt | SignExt | MutableGlobals;
  module.setFeatures(features);
  binaryen.setOptimizeLevel(3);
  binaryen.setShrinkLevel(0);
  binaryen.setAlwaysInlineMaxSize(4000);
  module.optimize();
  module.optimize();
  const pooled = binaryen.parseText(poolConstants(module.emitText()));
  pooled.setFeatures(features);
  await writeFile(
    join(root, 'packages/shared/src/water/wasm.generated.ts'),
    `export const WASM = new Uint8Array([${pooled.emitBinary().join()}]);\n`,
  );
}

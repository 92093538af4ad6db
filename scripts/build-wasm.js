// Compiles wasm/ into TypeScript modules, so that Node, a page and a worker all get the binaries by one import.
import { readdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import asc from 'assemblyscript/asc';
import binaryen from 'assemblyscript/binaryen';
import { root } from './stamps.js';
import { tuneWasm } from './tune-wasm.js';

/**
 * The first keeps the names of functions, for `keepApart`. And AssemblyScript warns of vectors in exported signatures, but
 * ours are only called from other AssemblyScript files.
 */
const FLAGS = ['--debug', '--disableWarning', '112'];

const { SIMD128, Atomics, BulkMemory, BulkMemoryOpt, SignExt, MutableGlobals } = binaryen.Features;
const FEATURES = SIMD128 | Atomics | BulkMemory | BulkMemoryOpt | SignExt | MutableGlobals;

const PAGE_BYTES = 65536;
/** The room that one instance has for its `memory.data`. */
const SCRATCH_BYTES = 8 * PAGE_BYTES;
/**
 * The module is compiled with its `memory.data` here, where no other constant of the code lies. So the addresses can be
 * found, and moved for each thread when the module is loaded.
 */
const LINKED_AT = 0x1d58_0000;

/**
 * Stops the functions that are marked `// @noinline` from being inlined. V8 allocates registers badly in a very long
 * function, and optimises a short one sooner.
 *
 * @param {binaryen.Module} module
 */
async function keepApart(module) {
  const files = await readdir(join(root, 'wasm'), { recursive: true });
  for (const file of files.filter((name) => name.endsWith('.ts'))) {
    const source = await readFile(join(root, 'wasm', file), 'utf8');
    for (const [, name] of source.matchAll(/@noinline\s+(?:export )?function (\w+)/g)) {
      binaryen.setPassArgument(
        'no-inline',
        `wasm/${file.replaceAll('\\', '/').replace(/\.ts$/, '')}/${name}`,
      );
      module.runPasses(['no-inline']);
    }
  }
  // The names would make the binary a fifth larger. To see them in a profile, leave this line out.
  binaryen.setDebugInfo(false);
}

/**
 * A folded index can put an address a little before its array.
 *
 * @param {number} value
 */
function isScratchAddress(value) {
  return value >= LINKED_AT - PAGE_BYTES / 2 && value <= LINKED_AT + SCRATCH_BYTES;
}

/**
 * Finds where a binary holds scratch addresses, each as five bytes of LEB128.
 *
 * @param {Uint8Array} binary
 */
function findRelocations(binary) {
  const found = [...binary.keys()].filter((at) => {
    const bytes = [...binary.subarray(at, at + 5)];
    const value = bytes.reduce((sum, byte, i) => sum + (byte & 127) * 128 ** i, 0);
    return bytes.findIndex((byte) => byte < 128) === 4 && isScratchAddress(value);
  });
  const numbers =
    binaryen
      .readBinary(binary)
      .emitText()
      .match(/(?<=i32\.const |offset=)\d+/g) ?? [];
  if (found.length !== numbers.map(Number).filter(isScratchAddress).length)
    throw new Error('Some bytes of the module only look like a scratch address. Change LINKED_AT.');
  return found;
}

/**
 * Compiles and optimises an entry point, and returns the module in the text format.
 *
 * @param {string} entry
 * @param {string[]} flags
 */
async function compile(entry, flags) {
  /** @type {Uint8Array | string | undefined} */
  let compiled;
  const { error } = await asc.main(
    [entry, '--baseDir', root, '--outFile', 'module.wasm', '--runtime', 'stub', ...flags, ...FLAGS],
    { stderr: process.stderr, writeFile: (_, bytes) => void (compiled = bytes) },
  );
  if (error) throw error;
  if (!(compiled instanceof Uint8Array)) throw new Error('AssemblyScript wrote no binary.');

  // The engine of Node 20 inlines nothing, and the kernels are made of small functions.
  const module = binaryen.readBinary(compiled);
  module.setFeatures(FEATURES);
  binaryen.setOptimizeLevel(3);
  binaryen.setShrinkLevel(0);
  binaryen.setAlwaysInlineMaxSize(4000);
  binaryen.setZeroFilledMemory(true);
  await keepApart(module);
  module.optimize();
  module.optimize();
  return module.emitText();
}

/** @param {string} text */
function assemble(text) {
  const tuned = binaryen.parseText(tuneWasm(text));
  tuned.setFeatures(FEATURES);
  return tuned.emitBinary();
}

async function buildStep() {
  const text = await compile('wasm/index.ts', [
    ...[
      '--memoryBase',
      String(LINKED_AT),
      '--maximumMemory',
      String((LINKED_AT + SCRATCH_BYTES) / PAGE_BYTES),
    ],
    ...['--importMemory', '--noExportMemory', '--sharedMemory', '--enable', 'simd,threads'],
  ]);
  const binary = assemble(text.replace(/(\(memory \S+) \d+ \d+ shared\)/, '$1 1 65536 shared)'));
  // The flags of the imported memory follow its name and its kind.
  const flagsAt = Buffer.from(binary).indexOf('memory\x02') + 'memory\x02'.length;
  await writeFile(
    join(root, 'packages/shared/src/water/wasm.generated.ts'),
    [
      `export const WASM = new Uint8Array([${binary.join()}]);`,
      `export const RELOCATIONS = [${findRelocations(binary).join()}];`,
      `export const LINKED_AT = ${LINKED_AT};`,
      `export const SCRATCH_BYTES = ${SCRATCH_BYTES};`,
      `export const SHARED_FLAG_AT = ${flagsAt};\n`,
    ].join('\n'),
  );
}

async function buildPicture() {
  // The first page is left for the constants that `tuneWasm` pools.
  const text = await compile('wasm/picture/index.ts', [
    '--memoryBase',
    String(PAGE_BYTES),
    '--enable',
    'simd',
  ]);
  await writeFile(
    join(root, 'packages/client/src/engine/picture.generated.ts'),
    `export const WASM = new Uint8Array([${assemble(text).join()}]);\n`,
  );
}

export async function buildWasm() {
  await buildStep();
  await buildPicture();
}

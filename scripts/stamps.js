// A stamp is a hash of some inputs, kept beside what was made from them.
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

/** @typedef {{ file: string, inputs: string[] }} Stamp */

export const root = fileURLToPath(new URL('..', import.meta.url));

export const installStamp = { file: 'node_modules/.spillway-stamp', inputs: ['package-lock.json'] };
export const sourceStamp = {
  file: 'node_modules/.spillway-build-stamp',
  inputs: [
    'package.json',
    'package-lock.json',
    'tsconfig.base.json',
    'packages',
    'shaders',
    'wasm',
    'scripts/build.js',
    'scripts/build-types.js',
    'scripts/build-wasm.js',
    'scripts/tune-wasm.js',
    'dist/cli.js',
  ],
};

/**
 * @param {string} path
 * @returns {Generator<string>}
 */
function* filesUnder(path) {
  if (!existsSync(path) || /(node_modules|\.test\.ts)$/.test(path)) return;
  if (statSync(path).isFile()) yield path;
  else for (const name of readdirSync(path).sort()) yield* filesUnder(join(path, name));
}

/** @param {Stamp} stamp */
function hashOf({ inputs }) {
  const hash = createHash('sha256');
  for (const input of inputs)
    for (const file of filesUnder(join(root, input))) hash.update(readFileSync(file));
  return hash.digest('hex');
}

/** @param {Stamp} stamp */
export function isDone(stamp) {
  const file = join(root, stamp.file);
  return existsSync(file) && readFileSync(file, 'utf8') === hashOf(stamp);
}

/** @param {Stamp} stamp */
export function markDone(stamp) {
  writeFileSync(join(root, stamp.file), hashOf(stamp));
}

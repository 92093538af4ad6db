/** The pages of the manual, for the tests that check them. */
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

export const root = join(import.meta.dirname, '..');

export const read = (path: string) => readFileSync(join(root, path), 'utf8');

/** The README and every page under `docs`, as paths from the root. */
export const PAGES = [
  'README.md',
  ...readdirSync(join(root, 'docs'), { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`),
];

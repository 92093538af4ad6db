/** The manual points only at things that exist. */
import { existsSync, readdirSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { PAGES, read, root } from './manual';

const PACKAGES = ['packages/client/src', 'packages/server/src', 'packages/shared/src'];
const SOURCE_FOLDERS = [
  ...PACKAGES,
  'bench',
  'bin',
  'e2e',
  'examples',
  'scripts',
  'shaders',
  'tests',
  'wasm',
];
const SOURCE_PATH = /^(\.ci|bench|bin|docs|e2e|examples|packages|scripts|shaders|tests|wasm)\//;
const SOURCE_FILE_NAME = /^[\w.-]+\.(tsx?|js|wgsl|css)$/;

const withoutCodeBlocks = (text: string) => text.replace(/^ *```.*?^ *```/gms, '');

/** The anchors that GitHub gives to a page's headings. */
function anchorsOf(page: string): string[] {
  return [...withoutCodeBlocks(read(page)).matchAll(/^#+ (.*)$/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, '')
      .replaceAll(' ', '-'),
  );
}

function brokenLinks(page: string, text: string): string[] {
  const links = [...withoutCodeBlocks(text).matchAll(/\]\((?!https?:)([^)]+)\)/g)].map(([, link]) => link);
  return links.filter((link) => {
    const [path, anchor] = link.split('#');
    const target = path ? join(dirname(page), path) : page;
    return !existsSync(join(root, target)) || (anchor !== undefined && !anchorsOf(target).includes(anchor));
  });
}

const sourceFileNames = new Set(
  SOURCE_FOLDERS.flatMap((folder) =>
    readdirSync(join(root, folder), { recursive: true, encoding: 'utf8' }),
  ).map((path) => basename(path)),
);

/** A path must start at the root. A bare file name may be in any folder of source. */
function missingSources(text: string): string[] {
  const code = [...text.matchAll(/^ *```.*?^ *```|`[^`]+`/gms)].map(([span]) => span);
  return code
    .flatMap((span) => span.split(/[`\s]+/))
    .filter((word) =>
      SOURCE_FILE_NAME.test(word)
        ? !sourceFileNames.has(word)
        : SOURCE_PATH.test(word) && !existsSync(join(root, word)),
    );
}

test.each(PAGES)('every relative link and anchor in %s resolves', (page) => {
  expect(brokenLinks(page, read(page))).toEqual([]);
});

test.each(PAGES)('every source path that %s names exists', (page) => {
  expect(missingSources(read(page))).toEqual([]);
});

test('a wrong link, anchor, path or file name is caught', () => {
  const links = '[a](docs/architecture.md#seams) [b](docs/gone.md) [c](docs/architecture.md#gone) [d](#gone)';
  expect(brokenLinks('README.md', links)).toEqual(['docs/gone.md', 'docs/architecture.md#gone', '#gone']);
  const paths = '`tests/manual.ts`, `manual.ts`, `npx tsx scripts/gone.ts` and `gone.ts`';
  expect(missingSources(paths)).toEqual(['scripts/gone.ts', 'gone.ts']);
});

test('the table of commands has every script of package.json', () => {
  const words = read('docs/architecture.md')
    .split('## Working on it')[1]
    .split(/[`\s]+/);
  const scripts = Object.keys(JSON.parse(read('package.json')).scripts);
  expect(scripts.filter((script) => !words.includes(script))).toEqual([]);
});

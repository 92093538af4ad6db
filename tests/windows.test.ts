/** What a user on Windows needs of the repository, as far as that can be checked on any system. */
import { execFileSync } from 'node:child_process';
import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { banner } from '../packages/server/src/cli/serve-banner';
import { parseOptions } from '../packages/server/src/server-options';
import { temporaryFolder } from '../packages/server/src/testing/fixtures';
import { PAGES, read, root } from './manual';

/** What fails in PowerShell 5.1, which Windows comes with, or in the npm.ps1 of npm 10. */
const POSIX_ONLY = {
  'a bare --': /^npm .* --( |$)/,
  'a variable before a command': /^(export )?[A-Z_]+=/,
  'a chain or a background job': /&&|\|\|| &$/,
  'a continued line': /\\$/,
  curl: /^curl /,
};

function problemsOf(command: string): string[] {
  return Object.entries(POSIX_ONLY)
    .filter(([, pattern]) => pattern.test(command))
    .map(([problem]) => `${problem}: ${command}`);
}

/** A block marked `sh` is for every shell. One marked `bash` is for Linux and macOS, and says so or has a twin. */
test('the commands of the manual and the banner use nothing that PowerShell lacks', () => {
  const server = { origin: 'http://localhost:2567', networkOrigins: () => [], fingerprint: undefined };
  const [advice] = /npm start[^)]*/.exec(banner(server, parseOptions({})))!;
  const commands = PAGES.map(read).flatMap((page) => [
    ...[...page.matchAll(/^```sh\n(.*?)^```/gms)].flatMap(([, block]) => block.split('\n')),
    ...[...page.matchAll(/`((?:npm|spillway|[A-Z_]+=[^\s`]+) [^`\n]*)`/g)].map(([, command]) => command),
  ]);
  expect(commands).toContain(advice);
  expect(commands.flatMap(problemsOf)).toEqual([]);
});

test('a checkout by Git for Windows keeps the shebang, the shaders and binary data as they are', () => {
  const [repository, checkout] = [temporaryFolder(), temporaryFolder()];
  const files = ['bin/spillway.js', '.ci/run', 'shaders/patch.wgsl', 'docs/pictures/flood.webp'];
  const data = 'tests/releases/265390c/data';
  files.push(
    ...readdirSync(join(root, data)).flatMap((name) => (name.includes('.') ? `${data}/${name}` : [])),
  );
  for (const path of ['.gitattributes', 'tests/releases/.gitattributes', ...files])
    cpSync(join(root, path), join(repository, path));
  // Inside a Git hook, the variables would point these commands at the real repository.
  const options = { cwd: repository, env: { PATH: process.env.PATH }, stdio: 'pipe' } as const;
  for (const command of [['init'], ['add', '.'], ['checkout-index', '--all', `--prefix=${checkout}/`]])
    execFileSync('git', ['-c', 'core.autocrlf=true', ...command], options);
  const changed = files.filter(
    (path) => !readFileSync(join(checkout, path)).equals(readFileSync(join(root, path))),
  );
  expect(changed).toEqual([]);
});

// Checks the types of each project, and runs ESLint on the same program. By itself ESLint would work them out again.
import { resolve } from 'node:path';
import { ESLint } from 'eslint';
import { checkTypes } from './check-types.js';
import { root } from './stamps.js';

/** @type {Set<string>} */
const linted = new Set();

/**
 * @param {string[]} files
 * @param {import('eslint').Linter.Config} overrideConfig
 */
async function lint(files, overrideConfig) {
  const eslint = new ESLint({ cwd: root, overrideConfig, warnIgnored: false, passOnNoPatterns: true });
  const results = await eslint.lintFiles(files);
  process.stdout.write(await (await eslint.loadFormatter()).format(results));
  if (results.some(({ errorCount }) => errorCount > 0)) process.exitCode = 1;
  for (const { filePath } of results) linted.add(filePath);
}

await checkTypes((program) => {
  const files = program
    .getSourceFiles()
    .map(({ fileName }) => resolve(fileName))
    .filter(
      (file) => /\.(js|tsx?)$/.test(file) && !file.includes('node_modules', root.length) && !linted.has(file),
    );
  return lint(files, { languageOptions: { parserOptions: { programs: [program] } } });
});

/** @param {string} file */
const isLinted = (file) => linted.has(file);
// What is left, such as the tests, is in no project. ESLint takes a function as a pattern, though its types do not say so.
await lint([root], { ignores: [/** @type {never} */ (isLinted)] });

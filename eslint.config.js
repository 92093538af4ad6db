import { builtinModules } from 'node:module';
import js from '@eslint/js';
import { defineConfig, globalIgnores } from 'eslint/config';
import globals from 'globals';
import ts from 'typescript-eslint';

const TESTS = ['**/*.test.ts', 'packages/server/src/testing/**'];
/** What the tsconfig files cover, and so has types to lint with. */
const SOURCE = [
  'packages/*/src/**/*.{ts,tsx}',
  'bench/**/*.ts',
  'tests/kernels/**/*.ts',
  'e2e/support/{browser,tab}.ts',
  'scripts/*.{js,ts}',
];

/** The members of Math whose results the language defines exactly. The rest differ between engines. */
const EXACT_MATH =
  'abs ceil clz32 floor fround imul max min round sign sqrt trunc E LN2 LN10 PI SQRT2 SQRT1_2'.split(' ');

const HOST_GLOBALS = new Set([...Object.keys({ ...globals.browser, ...globals.node }), 'Date', 'globalThis']);
// It is as exact as the language.
HOST_GLOBALS.delete('WebAssembly');

/** By name or by a relative path. */
function otherPackages(...names) {
  const any = `(${names.join('|')})`;
  return {
    regex: `^@spillway/${any}(/|$)|(^|/)${any}/src(/|$)`,
    message: 'The server and the client import shared, and nothing else imports across packages.',
  };
}

const nodeModules = {
  regex: `^(node:|(${builtinModules.join('|')})$)`,
  message: 'This code also runs in the browser.',
};

function forbidImports(...patterns) {
  return { 'no-restricted-imports': ['error', { patterns }] };
}

export default defineConfig(
  globalIgnores(['dist', 'build', 'spillway-data', '.gpu', '**/*.generated.ts']),
  js.configs.recommended,
  { rules: { eqeqeq: 'error', 'no-warning-comments': ['error', { terms: ['todo', 'fixme'] }] } },
  { files: ['**/*.{js,cjs}'], languageOptions: { globals: globals.node } },
  { files: ['**/*.{ts,tsx}'], extends: [ts.configs.recommended] },
  {
    files: SOURCE,
    ignores: [...TESTS, 'packages/shared/src/testing/**'],
    extends: [ts.configs.recommendedTypeChecked],
    languageOptions: {
      parserOptions: {
        project: ['packages/*/tsconfig.json', 'bench/tsconfig.json', 'scripts/tsconfig.json'],
        tsconfigRootDir: import.meta.dirname,
      },
    },
    rules: {
      '@typescript-eslint/explicit-module-boundary-types': 'error',
      '@typescript-eslint/switch-exhaustiveness-check': [
        'error',
        { considerDefaultExhaustiveForUnions: true },
      ],
    },
  },
  // The rule does not read JSDoc. TypeScript itself demands the types of parameters there.
  { files: ['scripts/*.js'], rules: { '@typescript-eslint/explicit-module-boundary-types': 'off' } },
  {
    files: ['**/*.test.ts'],
    rules: {
      'no-restricted-syntax': [
        'error',
        {
          selector:
            'MemberExpression[object.name=/^(test|it|describe)$/][property.name=/^(skip|skipIf|runIf|only|todo)$/]',
          message: 'Every test runs, everywhere.',
        },
      ],
    },
  },

  { files: ['packages/server/**'], rules: forbidImports(otherPackages('client')) },
  { files: ['packages/client/**'], rules: forbidImports(otherPackages('server')) },
  { files: ['packages/shared/**'], rules: forbidImports(otherPackages('server', 'client')) },
  {
    // The rules give the same bits on every machine, so they take nothing from the machine.
    files: ['packages/shared/src/**/*.ts'],
    ignores: TESTS,
    rules: {
      ...forbidImports(otherPackages('server', 'client'), nodeModules),
      'no-restricted-globals': [
        'error',
        ...Array.from(HOST_GLOBALS, (name) => ({
          name,
          message: 'Shared code has no DOM, Node API or clock. Pass in what it needs.',
        })),
      ],
      'no-restricted-properties': [
        'error',
        {
          object: 'Math',
          allowProperties: EXACT_MATH,
          message: 'Its result differs between machines. Use + − × ÷ √, or seededRandom.',
        },
      ],
      'no-restricted-syntax': [
        'error',
        { selector: '[operator=/^\\*\\*=?$/]', message: 'Like Math.pow, ** differs between engines.' },
      ],
    },
  },
);

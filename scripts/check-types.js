// Checks the types of every project. `tsc` would check a file again in each project that imports it, and most import
// most of `shared`. Here a file is checked once, in the first project that has it, and is parsed once.
import { join } from 'node:path';
import ts from 'typescript';
import { root } from './stamps.js';

/** A project comes after those that it imports from, so that each file is checked with its own project's options. */
const PROJECTS = [
  'packages/shared',
  'packages/server',
  'packages/client',
  'wasm',
  'bench',
  'scripts',
  'tests/physics',
  'tests/releases',
];

/** @type {ts.FormatDiagnosticsHost} */
const paths = {
  getCurrentDirectory: () => root,
  getCanonicalFileName: (name) => name,
  getNewLine: () => '\n',
};

/** @param {readonly ts.Diagnostic[]} diagnostics */
function report(diagnostics) {
  if (diagnostics.length === 0) return;
  const format = process.stdout.isTTY ? ts.formatDiagnosticsWithColorAndContext : ts.formatDiagnostics;
  process.stdout.write(format(diagnostics, paths));
  process.exitCode = 1;
}

/** @type {Map<string, ts.SourceFile | undefined>} */
const parsed = new Map();
/** @type {Set<string>} */
const checked = new Set();

/** @param {ts.CompilerOptions} options */
function hostFor(options) {
  const host = ts.createCompilerHost(options);
  host.jsDocParsingMode = ts.JSDocParsingMode.ParseForTypeErrors;
  const parse = host.getSourceFile.bind(host);
  host.getSourceFile = (name, ...rest) => {
    const key = `${options.target} ${name}`;
    if (!parsed.has(key)) parsed.set(key, parse(name, ...rest));
    return parsed.get(key);
  };
  return host;
}

/**
 * Prints the type errors, and sets the exit code if there are any.
 *
 * @param {(program: ts.Program) => Promise<void>} [afterEach] Is given each project once it has been checked.
 */
export async function checkTypes(afterEach) {
  for (const project of PROJECTS) {
    const config = ts.getParsedCommandLineOfConfigFile(join(root, project, 'tsconfig.json'), undefined, {
      ...ts.sys,
      onUnRecoverableConfigFileDiagnostic: (diagnostic) => report([diagnostic]),
    });
    if (!config) continue;
    const { fileNames, options, errors } = config;
    const program = ts.createProgram(fileNames, options, hostFor(options));
    report([...errors, ...program.getOptionsDiagnostics(), ...program.getGlobalDiagnostics()]);
    for (const file of program.getSourceFiles()) {
      // A project's own files are checked with its options, even if an earlier project has imported them.
      if (checked.has(file.fileName) && !fileNames.includes(file.fileName)) continue;
      checked.add(file.fileName);
      report([...program.getSyntacticDiagnostics(file), ...program.getSemanticDiagnostics(file)]);
    }
    await afterEach?.(program);
  }
}

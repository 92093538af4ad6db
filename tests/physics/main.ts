/**
 * Checks the water against physics, through the package's public calls. It prints Markdown, and fails on a miss that is
 * not declared. Words choose the scenes whose names hold one of them. `--write` also updates the manual.
 */
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Command } from 'commander';
import { DECLARED_MISSES } from './misses';
import { drawFigure } from './report/chart';
import { formatTable, judge, replaceTable, type Row } from './report/table';
import type { Axis, Scene } from './scene';
import { SECTIONS } from './sections';

const DOCS = join(import.meta.dirname, '../../docs');
const PAGE = join(DOCS, 'contributors/validation.md');
const PICTURES = join(DOCS, 'pictures/validation');

function measure(scene: Scene, axes: Axis[]): (Row & { scene: Scene })[] {
  const runs = axes.map((axis) => scene.run(axis));
  return runs[0].map(({ what }, i) => ({
    scene,
    name: `${scene.name}: ${what}`,
    findings: runs.map((findings) => findings[i]),
  }));
}

function updateManual(title: string, rows: ReturnType<typeof measure>): void {
  writeFileSync(PAGE, replaceTable(readFileSync(PAGE, 'utf8'), title, formatTable(rows, DECLARED_MISSES)));
  const charts = rows.flatMap(({ scene, findings: [{ chart }] }) =>
    scene.isPlotted && chart ? [{ title: scene.name, chart }] : [],
  );
  if (charts.length === 0) return;
  mkdirSync(PICTURES, { recursive: true });
  writeFileSync(join(PICTURES, `${title.toLowerCase().replace(/\W+/g, '-')}.svg`), drawFigure(charts));
}

const command = new Command('npm run validate --')
  .argument('[words...]', 'run only the scenes that have one of these in their name or their heading')
  .option('--write', 'rewrite the tables and plots of the manual')
  .parse();
const words = command.args.map((word) => word.toLowerCase());
const { write } = command.opts<{ write?: boolean }>();

const chosen = SECTIONS.map((section) => {
  const isChosen = ({ name }: Scene) =>
    words.length === 0 || words.some((word) => `${section.title}\n${name}`.toLowerCase().includes(word));
  return { ...section, scenes: section.scenes.filter(isChosen), isWhole: section.scenes.every(isChosen) };
}).filter(({ scenes }) => scenes.length > 0);
if (chosen.length === 0) command.error(`No scene has "${words.join('" or "')}" in its name.`);
if (write && !chosen.every(({ isWhole }) => isWhole))
  command.error('--write needs whole tables. Give it no words, or the heading of a table.');

const rows: Row[] = [];
for (const { title, scenes, isOnPlanet, whyNotRun } of chosen) {
  console.log(`## ${title}\n`);
  if (whyNotRun) {
    console.log(`NOT RUN: ${whyNotRun}\n`);
    continue;
  }
  const measured = scenes.flatMap((scene) => measure(scene, isOnPlanet ? ['x'] : ['x', 'z']));
  console.log(`${formatTable(measured, DECLARED_MISSES)}\n`);
  if (write) updateManual(title, measured);
  rows.push(...measured);
}

const judged = (verdict: ReturnType<typeof judge>) =>
  rows.filter((row) => judge(row, DECLARED_MISSES) === verdict);
const [held, declared, failed] = [judged('yes'), judged('declared miss'), judged('NO')];
console.log(
  `Rows that hold: ${held.length}. Declared misses: ${declared.length}. Failures: ${failed.length}.`,
);
for (const { title, whyNotRun } of chosen) if (whyNotRun) console.log(`"${title}" was NOT RUN.`);
for (const { name } of held)
  if (name in DECLARED_MISSES) console.log(`"${name}" now holds. Take it out of tests/physics/misses.ts.`);
for (const { name, findings } of failed) {
  const scores = findings.map(({ score }) => score.toPrecision(4)).join(' and ');
  const limit = name in DECLARED_MISSES ? `, which is worse than the declared ${DECLARED_MISSES[name]}` : '';
  console.error(`"${name}" scores ${scores}${limit}.`);
  process.exitCode = 1;
}

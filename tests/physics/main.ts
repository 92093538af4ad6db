/** Checks the water against physics, through the package's public calls. It prints Markdown, and fails on a miss. */
import { rain, rim } from './balance';
import { lock } from './lock';
import { cornerFlood, spin, stillOcean, tide } from './planets';
import { bridge, springAndSink, stairs, weir } from './rivers';
import { noInertia, seiche, tilt } from './tanks';

const findings = [
  seiche(24, 2),
  seiche(32, 4),
  seiche(64, 8),
  weir(0.5),
  weir(1),
  weir(2),
  bridge(),
  stairs(1, 4),
  stairs(4, 1),
  lock(),
  tilt(),
  springAndSink(),
  rain(),
  rim(),
  noInertia(),
  stillOcean(),
  spin('Middle'),
  spin('RadiusIntersection'),
  spin('Middle', 17),
  tide(),
  cornerFlood(),
].flat();

const rows = [
  ['Scene', 'Measured', 'Expected', 'Holds'],
  ...findings.map(({ what, measured, expected, holds }) => [what, measured, expected, holds ? 'yes' : 'NO']),
];
const widths = rows[0].map((_, i) => Math.max(...rows.map((row) => row[i].length)));
rows.splice(
  1,
  0,
  widths.map((width) => '-'.repeat(width)),
);
for (const row of rows) console.log(`| ${row.map((cell, i) => cell.padEnd(widths[i])).join(' | ')} |`);

const misses = findings.filter(({ holds }) => !holds).length;
if (misses > 0) {
  console.error(`\n${misses} of ${findings.length} checks missed.`);
  process.exitCode = 1;
}

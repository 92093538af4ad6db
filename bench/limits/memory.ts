/** Compares the estimate of a world's memory with how much a process grows when it opens, plays and saves that world. */
import { Program } from '../processes';
import { addRow, figure, printTable } from '../report';
import type { MemoryResult } from './probe';
import { snapshotFileOf, type WorldName } from './worlds';

const WORLDS: WorldName[] = [
  'A pond, 64²',
  'The valley, dry',
  'The valley in rain',
  'The largest valley in rain',
  'All sand in rain, 512²',
  '30 floors, 130²',
  'A planet in rain',
  'The village challenge',
  'The largest challenge',
  'An import in a storm, 512²',
  'Noise, 512 × 128 × 512',
  'The largest, with everything',
];
const MEGABYTE = 1024 * 1024;
/** How far an estimate may be from the measurement, as a share of that. */
const AIM = 1 / 3;

export async function benchMemory(): Promise<void> {
  const rows = [['World', 'Copies', 'Measured, MB', 'Estimate before opening', 'Estimate when open']];
  for (const name of WORLDS) {
    const probe = new Program('limits-probe.mjs', ['memory', snapshotFileOf(name)]);
    const { copies, stored, live, measured } = JSON.parse(await probe.read(/{.*}/)) as MemoryResult;
    const ratios = [stored / measured, live / measured].map(
      (ratio) => `${ratio.toFixed(2)}×${Math.abs(ratio - 1) > AIM ? ': missed' : ''}`,
    );
    addRow(rows, [name, `${copies}`, figure(measured / MEGABYTE), ...ratios]);
  }
  printTable('The memory of an open world', rows);
}

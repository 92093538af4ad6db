import { availableParallelism, cpus } from 'node:os';
import type { Adapter } from './adapter';

export function figure(value: number): string {
  return value.toLocaleString('en-US', { maximumSignificantDigits: 3 });
}

export function printMachine(adapter?: Adapter): void {
  console.log(`CPU:     ${cpus()[0].model}, ${availableParallelism()} cores, Node ${process.version}`);
  if (!adapter) return;
  const { name, isSoftware } = adapter;
  console.log(`Adapter: ${name}${isSoftware ? ' (software: its times say nothing about a GPU)' : ''}`);
}

/** Adds a row and also prints it at once, so that a run that is cut short still has results. */
export function addRow(rows: string[][], row: string[]): void {
  rows.push(row);
  console.error(`… ${row.map((cell, i) => `${rows[0][i]} ${cell}`).join('; ')}`);
}

/** Prints a Markdown table, ready for the docs. The first row is the heading. */
export function printTable(title: string, rows: string[][]): void {
  const widths = rows[0].map((_, i) => Math.max(...rows.map((row) => row[i].length)));
  const line = (cells: string[]): string =>
    `| ${cells.map((cell, i) => cell.padEnd(widths[i])).join(' | ')} |`;
  const [heading, ...body] = rows.map(line);
  console.log(['', title, '', heading, line(widths.map((width) => '-'.repeat(width))), ...body].join('\n'));
}

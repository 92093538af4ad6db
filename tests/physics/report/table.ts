/** Judges the findings, and lays them out as Markdown. */
import type { Finding } from './finding';

/** One line of a table, with a finding for each axis. */
export interface Row {
  name: string;
  findings: Finding[];
}

/** Holds the worst accepted score of each row that is known to miss. */
export type DeclaredMisses = Readonly<Record<string, number>>;

export type Verdict = 'yes' | 'declared miss' | 'NO';

/** A declared miss widens its row's bounds as far as the declared score, on that side alone. */
export function judge({ name, findings }: Row, declared: DeclaredMisses): Verdict {
  const holdsUpTo = (...worst: number[]) =>
    findings.every(
      ({ score, bounds: [low, high] }) =>
        score >= Math.min(low, ...worst) && score <= Math.max(high, ...worst),
    );
  if (holdsUpTo()) return 'yes';
  return name in declared && holdsUpTo(declared[name]) ? 'declared miss' : 'NO';
}

export function formatTable(rows: readonly Row[], declared: DeclaredMisses): string {
  const headings = rows[0].findings.length === 1 ? ['Measured'] : ['Along x', 'Along z'];
  const lines = [
    ['Scene', ...headings, 'Expected', 'Holds'],
    ...rows.map((row) => [
      row.name,
      ...row.findings.map(({ measured }) => measured),
      row.findings[0].expected,
      judge(row, declared),
    ]),
  ];
  const widths = lines[0].map((_, i) => Math.max(...lines.map((line) => line[i].length)));
  return [lines[0], widths.map((width) => '-'.repeat(width)), ...lines.slice(1)]
    .map((line) => `| ${line.map((cell, i) => cell.padEnd(widths[i])).join(' | ')} |`)
    .join('\n');
}

/** Replaces the first table under a heading of a Markdown page. */
export function replaceTable(page: string, title: string, table: string): string {
  const parts = page.split(/^(?=#+ )/m);
  const index = parts.findIndex((part) => part.startsWith(`## ${title}\n`));
  const oldTable = /^\|.*(\n\|.*)*/m;
  if (index < 0 || !oldTable.test(parts[index]))
    throw new Error(`The page has no table under "## ${title}".`);
  return parts
    .with(
      index,
      parts[index].replace(oldTable, () => table),
    )
    .join('');
}

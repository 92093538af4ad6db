/** One line of the table: what a scene measured, beside what physics expects. */
export interface Finding {
  what: string;
  measured: string;
  expected: string;
  holds: boolean;
}

function figure(value: number): string {
  return String(Number(value.toPrecision(4)));
}

export function within(what: string, measured: number, expected: number, percent: number): Finding {
  const error = 100 * (measured / expected - 1);
  return {
    what,
    measured: `${figure(measured)} (${error < 0 ? '−' : '+'}${Math.abs(error).toFixed(2)}%)`,
    expected: `${figure(expected)} ± ${percent}%`,
    holds: Math.abs(error) <= percent,
  };
}

export function exactly(what: string, measured: number, expected: number): Finding {
  return { what, measured: String(measured), expected: String(expected), holds: measured === expected };
}

export function under(what: string, measured: number, limit: number): Finding {
  return { what, measured: figure(measured), expected: `under ${figure(limit)}`, holds: measured < limit };
}

import type { Spell, Storm } from '@spillway/shared/water/storm';
import type { JSX } from 'preact';
import { depthOf, hoursOf } from '../../../text/storm-table';
import { formatDuration, formatNumber, type Units } from '../../../text/units';

/** The spells of a world's storm, up to a tick. */
export function spellsUntil({ start, end, rain, table = [] }: Storm, tick: number, units: Units): Spell[] {
  const rows = [[0, rain], ...table, [Infinity, 0]].map(([at, rate]) => [
    Math.min(at, tick - start, end - start),
    rate,
  ]);
  return rows.slice(0, -1).map(([at, rate], i) => ({
    hours: units.seconds(rows[i + 1][0] - at) / 3600,
    mmPerHour: units.mmPerHour(rate),
  }));
}

/** A bar chart of a storm's rain over time, with its total. `fallen` is the part of it that has fallen, if it is under way. */
export function Hyetograph({ spells, fallen }: { spells: Spell[]; fallen?: Spell[] }): JSX.Element {
  const [hours, peak] = [hoursOf(spells), Math.max(...spells.map(({ mmPerHour }) => mmPerHour))];
  const pathOf = (bars: Spell[]): string =>
    `M0 0${bars.map((bar) => `V${(-100 * bar.mmPerHour) / (peak || 1)}h${(100 * bar.hours) / hours}`).join('')}V0z`;
  const total = `${formatNumber(depthOf(spells))} mm`;
  const caption = fallen
    ? `${formatNumber(Number(depthOf(fallen).toFixed(1)))} of ${total} so far`
    : `${total} in ${formatDuration(3600 * hours)}`;
  return (
    <figure class="hyetograph">
      <svg viewBox="0 -100 100 100" preserveAspectRatio="none" aria-hidden>
        <path d={pathOf(spells)} opacity={0.35} />
        {fallen && <path d={pathOf(fallen)} />}
      </svg>
      <figcaption class="row spread">
        <b>{caption}</b>
        <span class="quiet">up to {formatNumber(peak)} mm/h</span>
      </figcaption>
    </figure>
  );
}

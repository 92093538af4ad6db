/** Puts a flood study's results into words and numbers. */
import { ARRIVAL_METRES, FLOOD_DISCLAIMER, formatFloodValue } from '@spillway/shared/flood/layers';
import {
  type Balance,
  type FloodStudy,
  type StudyOptions,
  totalInflow,
} from '@spillway/shared/flood/study/study';
import { ONE } from '@spillway/shared/water/units';

/** Three significant digits, and all the whole ones. */
export function figure(value: number): string {
  return value.toLocaleString(
    'en-US',
    value < 100 ? { maximumSignificantDigits: 3 } : { maximumFractionDigits: 0 },
  );
}

function duration(hours: number): string {
  return formatFloodValue('arrival', hours * 3600);
}

export function titleOf(options: StudyOptions): string {
  const { hours, rain, rainHours = hours } = options;
  const inflow = totalInflow(options);
  const sources = [
    rain > 0 && `${figure(rain)} mm/h of rain${rainHours < hours ? ` for ${duration(rainHours)}` : ''}`,
    inflow > 0 && `an inflow of ${figure(inflow)} m³/s`,
  ].filter(Boolean);
  return `A flood of ${duration(hours)}, with ${sources.join(' and ')}`;
}

export function peakOf({ outflows, secondsPerRow }: FloodStudy): { outflow: number; seconds: number } {
  const outflow = Math.max(...outflows);
  return { outflow, seconds: (outflows.indexOf(outflow) + 1) * secondsPerRow };
}

/** Each row after the first gives the mean since the row before, so the rows add up to the volume that left. */
export function outflowCsv({ outflows, secondsPerRow }: FloodStudy): string {
  const rows = [0, ...outflows].map((outflow, row) => [row * secondsPerRow, outflow]);
  const lines = rows.map((row) => row.map((value) => Number(value.toPrecision(10))).join());
  return ['seconds,outflow_m3_per_s', ...lines, ''].join('\n');
}

const BALANCE_LABELS: Record<keyof Balance, string> = {
  rain: 'Rain',
  inflow: 'Inflow',
  outflow: 'Flowed out',
  soaked: 'Soaked in',
  stored: 'Still on the land',
};

export function summarize(study: FloodStudy, options: StudyOptions): string {
  const { land, scale, balance } = study;
  const [depths, speeds] = [study.read('depth'), study.read('speed')];
  const greatest = (values: Float32Array): number =>
    values.reduce((most, value) => (value > most ? value : most), 0);
  const flooded = depths.filter((depth) => depth >= ARRIVAL_METRES).length;
  const share = flooded / depths.filter((depth) => !Number.isNaN(depth)).length;
  const error = balance.rain + balance.inflow - balance.outflow - balance.soaked - balance.stored;
  const row = (label: string, units: number): string =>
    `  ${label.padEnd(18)}${figure((units * scale.cubicMetres) / ONE).padStart(14)} m³`;
  const peak = peakOf(study);
  const { outflows } = study;
  const [earlier, last] = [0.9, 1].map((share) => outflows[Math.floor(share * (outflows.length - 1))]);
  const isRising = last > 0.99 * peak.outflow && last > 1.01 * earlier;
  const isTrapped = !options.breach && land.falsePits > 0 && balance.stored > balance.outflow;
  return [
    `${titleOf(options)}.`,
    `The land is ${land.width - 2} × ${land.depth - 2} columns of ${figure(land.metresPerColumn)} m. Manning's n is ` +
      `${options.roughness}, and ${options.soak > 0 ? `${figure(options.soak)} mm/h soak` : 'nothing soaks'} in.`,
    ...(options.breach ? [`False pits breached: ${figure(land.falsePits)}.`] : []),
    '',
    `Peak outflow: ${figure(peak.outflow)} m³/s${peak.outflow > 0 ? `, at ${duration(peak.seconds / 3600)}` : ''}`,
    `Greatest depth: ${figure(greatest(depths))} m`,
    `Greatest speed: ${figure(greatest(speeds))} m/s`,
    `Over ${100 * ARRIVAL_METRES} cm deep at some time: ${figure(100 * share)}% of the land`,
    '',
    'Water balance',
    ...Object.entries(BALANCE_LABELS).map(([name, label]) => row(label, balance[name as keyof Balance])),
    row('Unaccounted for', error),
    '',
    ...(isTrapped
      ? [`Pits that look false, and hold water back: ${figure(land.falsePits)}. --breach drains them.`]
      : []),
    ...(isRising
      ? ['The outflow was still rising at the end, so its peak is yet to come. Give it more --hours.']
      : []),
    ...study.warnings,
    FLOOD_DISCLAIMER,
    '',
  ].join('\n');
}

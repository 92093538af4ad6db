/** The layers of a flood map, with the classes that colour them on the page and in pictures. */

export const FLOOD_LAYER_NAMES = ['depth', 'speed', 'arrival'] as const;
export type FloodLayerName = (typeof FLOOD_LAYER_NAMES)[number];

export const FLOOD_LAYERS = {
  depth: { label: 'Greatest depth', unit: 'm' },
  speed: { label: 'Greatest speed', unit: 'm/s' },
  arrival: { label: 'Time of arrival', unit: 's' },
} as const satisfies Record<FloodLayerName, { label: string; unit: string }>;

export function byLayer<Value>(valueOf: (layer: FloodLayerName) => Value): Record<FloodLayerName, Value> {
  return { depth: valueOf('depth'), speed: valueOf('speed'), arrival: valueOf('arrival') };
}

/** Water has arrived once it stands this many metres deeper than it did at the start. */
export const ARRIVAL_METRES = 0.05;

/** The line that goes on every result. */
export const FLOOD_DISCLAIMER = 'This is no substitute for an official flood study.';

/** The values from `from` up to the next class's `from`, in the layer's unit. */
export interface FloodClass {
  from: number;
  /** The colour as `#rrggbb`, or null where the map shows through. */
  color: string | null;
  label: string;
}

const COLORS: Record<FloodLayerName, string[]> = {
  depth: ['#8fd3f7', '#52b0ec', '#2788d8', '#1a62b8', '#173c8f', '#1d1656'],
  speed: ['#fbdc55', '#faa92e', '#f2701d', '#d1342f', '#92185a', '#470b5e'],
  arrival: ['#440154', '#414487', '#2a788e', '#22a884', '#7ad151', '#e5d419'],
};

/** Three steps of less water, and three of more. Colour-blind eyes tell them apart too. */
const CHANGE_COLORS = ['#01665e', '#35a79c', '#9adbd0', null, '#fdc980', '#ee7f2d', '#a8300a'];

/** The lower bounds of the classes of depth and of speed. They are fixed, so that two maps can be compared. */
const BOUNDS = { depth: [0.05, 0.15, 0.3, 1, 2, 5], speed: [0.05, 0.25, 0.5, 1, 2, 4] };
const CHANGE_BOUNDS = { depth: [0.02, 0.1, 0.5], speed: [0.05, 0.25, 1] };

const CHANGE_WORDS = {
  depth: ['shallower', 'deeper'],
  speed: ['slower', 'faster'],
  arrival: ['sooner', 'later'],
};
const [NEWLY_REACHED, NO_LONGER_REACHED] = ['newly reached', 'no longer reached'];

/** Round lengths of time, in seconds. */
const TIMES = [1, 2, 3, 5, 10, 15, 20, 30]
  .concat([1, 2, 3, 5, 10, 15, 20, 30].map((minutes) => minutes * 60))
  .concat([1, 2, 3, 6, 12, 24, 48, 96, 192].map((hours) => hours * 3600));

/** Returns a layer's classes, from the lowest up. Those of arrival are fitted to `values`. */
export function floodClasses(layer: FloodLayerName, values: Float32Array): FloodClass[] {
  const bounds = layer === 'arrival' ? [0, ...timeSteps(values, 5)] : BOUNDS[layer];
  return bounds.map((from, i) => ({ from, color: COLORS[layer][i], label: rangeLabel(layer, bounds, i) }));
}

/**
 * Returns each value of a flood less that of the one before. An arrival that only the later flood has is −Infinity, and
 * one that only the earlier has is Infinity.
 */
export function floodChange(latest: Float32Array, previous: Float32Array): Float32Array {
  const orNever = (value: number): number => (Number.isNaN(value) ? Infinity : value);
  return latest.map((value, i) => orNever(value) - orNever(previous[i]));
}

/** Returns the classes of a layer's change from one flood to the next, from the greatest fall up. */
export function floodChangeClasses(layer: FloodLayerName, changes: Float32Array): FloodClass[] {
  const bounds = layer === 'arrival' ? timeSteps(changes, 3) : CHANGE_BOUNDS[layer];
  const [less, more] = CHANGE_WORDS[layer];
  // Water that comes sooner is worse, as deeper and faster water is.
  const colors = layer === 'arrival' ? CHANGE_COLORS.toReversed() : CHANGE_COLORS;
  const classes = [
    ...[2, 1, 0].map((i) => ({
      from: -(bounds.at(i + 1) ?? Number.MAX_VALUE),
      label: `${rangeLabel(layer, bounds, i)} ${less}`,
    })),
    { from: -bounds[0], label: `within ${formatFloodValue(layer, bounds[0])}` },
    ...bounds.map((from, i) => ({ from, label: `${rangeLabel(layer, bounds, i)} ${more}` })),
  ];
  const colored = classes.map((each, i) => ({ ...each, color: colors[i] }));
  if (layer !== 'arrival') return colored;
  return [
    { from: -Infinity, color: '#4a0d3f', label: NEWLY_REACHED },
    ...colored,
    { from: Infinity, color: '#2456c9', label: NO_LONGER_REACHED },
  ];
}

/** Returns the index of a value's class, or −1 for NaN and for a value under the first. */
export function classOf(classes: readonly FloodClass[], value: number): number {
  let index = -1;
  while (index + 1 < classes.length && value >= classes[index + 1].from) index++;
  return index;
}

/** Writes a value of a layer with its unit, such as `0.35 m` or `1 h 20 min`. */
export function formatFloodValue(layer: FloodLayerName, value: number): string {
  if (Number.isNaN(value)) return 'never';
  if (layer !== 'arrival') return `${Number(value.toFixed(value < 10 ? 2 : 1))} ${FLOOD_LAYERS[layer].unit}`;
  if (value < 59.5) return `${Number(value.toFixed(value < 10 ? 1 : 0))} s`;
  const [count, large, small] =
    value < 3599.5 ? [Math.round(value), 'min', 's'] : [Math.round(value / 60), 'h', 'min'];
  return `${Math.floor(count / 60)} ${large}${count % 60 > 0 ? ` ${count % 60} ${small}` : ''}`;
}

/** Writes a value of `floodChange`, such as `0.2 m deeper`. */
export function formatFloodChange(layer: FloodLayerName, change: number): string {
  if (Number.isNaN(change)) return 'never';
  if (!Number.isFinite(change)) return change < 0 ? NEWLY_REACHED : NO_LONGER_REACHED;
  const size = formatFloodValue(layer, Math.abs(change));
  return size.startsWith('0 ') ? 'the same' : `${size} ${CHANGE_WORDS[layer][Number(change > 0)]}`;
}

function rangeLabel(layer: FloodLayerName, bounds: readonly number[], i: number): string {
  const from = formatFloodValue(layer, bounds[i]);
  if (i === bounds.length - 1) return `over ${from}`;
  const to = formatFloodValue(layer, bounds[i + 1]);
  if (bounds[i] === 0) return `under ${to}`;
  const [number, ...unit] = from.split(' ');
  return unit.length === 1 && to.replace(/^\S+ /, '') === unit[0] ? `${number}–${to}` : `${from}–${to}`;
}

/** Returns the multiples of a round time, such that nine in ten of the finite values are under one more step. */
function timeSteps(values: Float32Array, count: number): number[] {
  const sizes = values
    .map(Math.abs)
    .filter((size) => size > 0 && size < Infinity)
    .sort();
  const most = sizes.at(Math.floor(0.9 * sizes.length)) ?? 0;
  const step = TIMES.find((time) => (count + 1) * time > most) ?? TIMES[TIMES.length - 1];
  return Array.from({ length: count }, (_, i) => (i + 1) * step);
}

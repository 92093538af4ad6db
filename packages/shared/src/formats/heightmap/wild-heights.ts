/** Finds the few impossible heights that would flatten all the rest: faults of a sensor, and undeclared marks of a gap. */
import { formatCount } from '../../refusal';
import { listOf } from '../input-file';
import { type Heightmap, rangeOf } from './heightmap';

/** Heights are grouped wherever they are closer than this, in metres or in the map's own units. */
const MIN_JUMP = 1000;
/** Heights beyond ±100 bins share the outermost ones. */
const BINS = 201;
const HIGHEST_GROUND_METRES = 9000;
/** The ends of the 16-bit ranges, and the custom of surveyors. */
const MARKS = [0, 65535, 32767, -32767, -32768, -9999];

interface Group {
  min: number;
  max: number;
  count: number;
}

/** Turns wild heights into gaps, in place, and adds a note that names them. */
export function withoutWildHeights(map: Heightmap): Heightmap {
  if (map.max - map.min <= MIN_JUMP) return map;
  const groups = groupsOf(map.values);
  const total = groups.reduce((sum, { count }) => sum + count, 0);
  const largest = groups.reduce((a, b) => (b.count > a.count ? b : a));
  // The ground grows from the largest group, for as long as the group next to it is believable.
  let [low, high] = [groups.indexOf(largest), groups.indexOf(largest)];
  for (;;) {
    const relief = groups[high].max - groups[low].min;
    const [under, over] = [groups.at(low > 0 ? low - 1 : Infinity), groups.at(high + 1)];
    if (under && !isWild(under, groups[low].min - under.max, relief, total, map)) low--;
    else if (over && !isWild(over, over.min - groups[high].max, relief, total, map)) high++;
    else break;
  }
  const wild = groups.filter((_, i) => i < low || i > high);
  const count = wild.reduce((sum, group) => sum + group.count, 0);
  if (count === 0 || count > Math.max(1, total / 20)) return map;

  const [{ min }, { max }, { values }] = [groups[low], groups[high], map];
  for (let i = 0; i < values.length; i++) if (values[i] < min || values[i] > max) values[i] = NaN;
  const short = (value: number): number => Number(value.toPrecision(6));
  const named = wild.map((group) => [...new Set([short(group.min), short(group.max)])].join(' to '));
  const note =
    `Left out ${count === 1 ? 'one impossible height' : `${formatCount(count)} impossible heights`}: ` +
    `${listOf(named)}${map.inMetres ? ' m' : ''}. The ground round ${count === 1 ? 'it' : 'them'} fills the gap.`;
  return { ...map, ...rangeOf(map), notes: [...(map.notes ?? []), note] };
}

/** `jump` is the empty range between a group and the ground, and `relief` is the ground's own range. */
function isWild(group: Group, jump: number, relief: number, total: number, map: Heightmap): boolean {
  if (total < 16) return false;
  const isRare = group.count <= Math.max(1, total / 200);
  // A picture may show a real tower on a plain, so only a value that marks a gap is doubted.
  if (!map.inMetres) {
    const isMark = (group.min === group.max && MARKS.includes(group.min)) || Math.abs(group.min) > 65535;
    return isRare && isMark && relief > 0 && jump > 4 * relief;
  }
  // Other planets have higher ground than the Earth, but slopes lead up to it.
  if (group.min > HIGHEST_GROUND_METRES || group.max < -HIGHEST_GROUND_METRES) return jump > relief / 2;
  // In a coarse map, a single pixel may be a whole island.
  return isRare && jump > 2 * relief && jump > 3 * (map.metresPerPixel ?? 0);
}

/** Returns the groups of heights, from the lowest up. */
function groupsOf(values: Float32Array): Group[] {
  const bins = Array.from({ length: BINS }, () => ({ min: Infinity, max: -Infinity, count: 0 }));
  for (let i = 0; i < values.length; i++) {
    const value = values[i];
    if (Number.isNaN(value)) continue;
    const bin = bins[Math.max(0, Math.min(BINS - 1, Math.floor(value / MIN_JUMP) + (BINS >> 1)))];
    if (value < bin.min) bin.min = value;
    if (value > bin.max) bin.max = value;
    bin.count++;
  }
  const groups: Group[] = [];
  for (const bin of bins.filter(({ count }) => count > 0)) {
    const last = groups.at(-1);
    if (!last || bin.min - last.max > MIN_JUMP) groups.push(bin);
    else [last.max, last.count] = [bin.max, last.count + bin.count];
  }
  return groups;
}

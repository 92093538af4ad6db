/** Sand that a new wall displaces goes into a berm: a low bank round the wall's foot. */
import { type Surplus, withMoreSand } from '../../sand/displace';
import { LOOSE } from '../../sand/layer';
import { ceilingOf, floorOf } from '../../water/slots';
import { ONE } from '../../water/units';
import { DIRECTIONS, NONE } from '../../world/grid';
import type { BasinDraft, DraftBasin } from './basin-draft';

/** How much a berm rises from one ring of columns to the next. Even wet sand rests at this slope. */
const BERM_SLOPE = ONE / 4;
/** The width of the widest berm, in columns. */
const MAX_RINGS = 12;
/** Anything that covers more columns than this is new ground and not a wall, so its sand stays on top of it. */
const MAX_WALL_COLUMNS = 1024;

/** The sand that has no place, by its column. */
export type Surpluses = Map<number, Surplus[]>;

/** Puts each surplus on top of what displaced it. */
export function liftSand(draft: BasinDraft, surpluses: Surpluses): void {
  for (const [column, list] of surpluses) {
    for (const { depth, binding, surface } of list) {
      let left = depth;
      for (const [i, basin] of [...draft.basinsOf(column).entries()].reverse()) {
        if (i > 0 && ceilingOf(basin.span) < surface) continue;
        const taken = i === 0 ? left : Math.min(left, draft.roomIn(basin));
        basin.sand = withMoreSand(basin.sand, taken, binding);
        left -= taken;
      }
    }
  }
}

/** Puts the surplus of each patch of columns into a berm round it, and lifts what the widest berm cannot hold. */
export function pushSandAside(draft: BasinDraft, surpluses: Surpluses): void {
  for (const patch of patchesOf(draft, surpluses)) {
    if (patch.size > MAX_WALL_COLUMNS) continue;
    const sands = [...patch].flatMap((column) => surpluses.get(column) ?? []);
    const depths = sands.map(({ depth }) => depth);
    const surface = sands.reduce((highest, sand) => Math.max(highest, sand.surface), 0);
    const moved = raiseBerm(draft, patch, surface, sum(depths));
    shareOut(moved, depths).forEach((share, i) => (sands[i].depth -= share));
  }
  liftSand(draft, surpluses);
}

/** Groups the columns that have a surplus into sets that touch. */
function patchesOf({ grid }: BasinDraft, surpluses: Surpluses): Set<number>[] {
  const left = new Set(surpluses.keys());
  const patches: Set<number>[] = [];
  for (const first of left) {
    const patch = new Set([first]);
    for (const column of patch) {
      left.delete(column);
      for (let direction = 0; direction < DIRECTIONS; direction++) {
        const other = grid.beside(column, direction);
        if (left.has(other)) patch.add(other);
      }
    }
    patches.push(patch);
  }
  return patches;
}

/** Builds the narrowest berm that holds a volume, and returns how much it took. It never passes through a wall. */
function raiseBerm(draft: BasinDraft, patch: Set<number>, surface: number, volume: number): number {
  const reached = new Set(patch);
  const berm: [basin: DraftBasin, ring: number][] = [];
  let capacities: number[] = [];
  for (let ring = 0, edge = [...patch]; ring < MAX_RINGS && sum(capacities) < volume; ring++) {
    const next: number[] = [];
    for (const column of edge) {
      for (let direction = 0; direction < DIRECTIONS; direction++) {
        const other = draft.grid.beside(column, direction);
        if (other === NONE || reached.has(other)) continue;
        reached.add(other);
        const basin = draft.basinOver(other, Math.ceil(surface / ONE) - 1);
        if (floorOf(basin.span) >= surface) continue;
        berm.push([basin, ring]);
        next.push(other);
      }
    }
    edge = next;
    capacities = berm.map(([basin, own]) => Math.min(draft.roomIn(basin), (ring - own + 1) * BERM_SLOPE));
  }
  const taken = Math.min(volume, sum(capacities));
  shareOut(taken, capacities).forEach((share, i) => {
    const [basin] = berm[i];
    basin.sand = withMoreSand(basin.sand, share, LOOSE);
  });
  return taken;
}

function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

/** Splits an amount into whole shares that add up to it exactly, in proportion to capacities that can hold it. */
function shareOut(amount: number, capacities: readonly number[]): number[] {
  let [left, room] = [amount, sum(capacities)];
  return capacities.map((capacity) => {
    const share = left === 0 ? 0 : Math.min(capacity, Math.ceil(left * (capacity / room)));
    left -= share;
    room -= capacity;
    return share;
  });
}

import { roomForSand } from '../../sand/displace';
import { bindingOf, sandDepthOf, sandWord } from '../../sand/layer';
import { forEachTask, type Task } from '../../task';
import { Levels } from '../../water/levels';
import { ceilingOf, floorOf, lowestLayerOf, type Slots } from '../../water/slots';
import { ONE } from '../../water/units';
import type { Grid } from '../../world/grid';

/** A basin as a command will leave it. */
export interface DraftBasin {
  readonly column: number;
  /** The firm span. */
  readonly span: number;
  readonly water: number;
  /** The sand word. */
  sand: number;
  /** The sand word that the world will hold unless the basin is written. It is null if the water is to be written too. */
  readonly held: number | null;
}

/** What a command did to the sand of one basin, as two sand words. */
export interface SandChange {
  column: number;
  /** The basin's lowest layer. */
  layer: number;
  before: number;
  after: number;
}

/** The height of a basin's sand, or of its firm floor if it has none, in 1/65536 voxel. */
export function bedOf({ span, sand }: DraftBasin): number {
  return floorOf(span) + sandDepthOf(sand);
}

/** Holds the sand and water of the columns that a command touches, until they are all worked out. */
export class BasinDraft {
  readonly grid: Grid;
  private readonly columns = new Map<number, DraftBasin[]>();
  /** The word that each basin had before `setSand` first touched it. */
  private readonly before = new Map<DraftBasin, number>();

  /** `sand` and `water` are indexed by slot. A page that only previews sand leaves the water out. */
  constructor(
    private readonly slots: Slots,
    private readonly sand: ArrayLike<number>,
    private readonly water: ArrayLike<number> = [],
  ) {
    this.grid = slots.grid;
  }

  /** The columns that have been read or written. */
  get touched(): Iterable<number> {
    return this.columns.keys();
  }

  /** A column's basins, from the sky down. */
  basinsOf(column: number): DraftBasin[] {
    let basins = this.columns.get(column);
    if (basins) return basins;
    basins = this.slots.chain(column).map((slot) => {
      const sand = this.sand[slot] ?? 0;
      return { column, span: this.slots.shape[slot], water: this.water[slot] ?? 0, sand, held: sand };
    });
    this.columns.set(column, basins);
    return basins;
  }

  /** The basin that holds the cell at this height or, if that is solid, the first one over it. */
  basinOver(column: number, layer: number): DraftBasin {
    const basins = this.basinsOf(column);
    return basins.findLast(({ span }) => layer * ONE < ceilingOf(span)) ?? basins[0];
  }

  /** Gives a column new basins. The world empties a column that it reshapes, so all that they hold is written. */
  reshape(
    column: number,
    spans: readonly number[],
    sands: readonly number[],
    waters: readonly number[],
  ): void {
    this.columns.set(
      column,
      spans.map((span, i) => ({
        column,
        span,
        water: waters[i],
        sand: sands[i],
        held: waters[i] > 0 ? null : 0,
      })),
    );
  }

  /** How much more sand fits under a basin's ceiling and the world's top, in 1/65536 voxel. */
  roomIn({ span, sand }: DraftBasin): number {
    return roomForSand(span, sand, this.grid.size[1] * ONE);
  }

  /** Brings sand into the world or takes it out, as far as the basin allows. The water over it keeps its depth. */
  setSand(basin: DraftBasin, depth: number, binding = bindingOf(basin.sand)): void {
    if (!this.before.has(basin)) this.before.set(basin, basin.sand);
    const max = sandDepthOf(basin.sand) + this.roomIn(basin);
    basin.sand = sandWord(Math.max(0, Math.min(depth, max)), binding);
  }

  /** Lists every basin that `setSand` touched, even one that it left as it was. */
  get sandChanges(): SandChange[] {
    return [...this.before].map(([{ column, span, sand }, before]) => ({
      column,
      layer: lowestLayerOf(span),
      before,
      after: sand,
    }));
  }

  /** The volume of sand that `setSand` brought in; negative if it took some out. */
  get sandGained(): number {
    let gained = 0;
    for (const [{ sand }, before] of this.before) gained += sandDepthOf(sand) - sandDepthOf(before);
    return gained;
  }

  *toLevels(): Task<Levels> {
    const levels = new Levels();
    yield* forEachTask(this.columns.values(), (basins) => {
      for (const { column, span, water, sand, held } of basins) {
        if (sand === held) continue;
        levels.set(column, floorOf(span), water, sand === (held ?? 0) ? undefined : sand);
      }
    });
    return levels;
  }
}

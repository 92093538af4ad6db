import type { CpuWater } from '@spillway/shared/water/cpu-water';
import { END, floorOf } from '@spillway/shared/water/slots';
import { carriedDepth } from '@spillway/shared/water/step/transfer';
import { DIRECTIONS, NONE, ownsSide, TILE } from '@spillway/shared/world/grid';

/** No basin has more links than this: on each side, one for every other voxel of the tallest world. */
const MAX_LINKS = 4 * 256;
const COLUMN_STEPS = Int32Array.of(1, TILE, -1, -TILE);

/**
 * The moving links of one basin at a time, from which its velocity and its foam are worked out. This runs for every wet
 * basin in view ten times a second, so it keeps to integers and allocates nothing. Units are those of the water's state.
 */
export class BasinLinks {
  count = 0;
  readonly directions = new Int32Array(MAX_LINKS);
  /** Each link's velocity toward this basin. */
  readonly inward = new Int32Array(MAX_LINKS);
  /** The basin at each link's other end. */
  readonly others = new Int32Array(MAX_LINKS);
  /** The depth of the water that each link carries. */
  readonly carried = new Int32Array(MAX_LINKS);

  constructor(readonly water: CpuWater) {}

  gather(column: number, basin: number, hasRoofs: boolean): void {
    const { slots, state, coefficients } = this.water;
    const { shape, next, firstLink } = slots;
    const isInside = ((column + 1) & 31) > 1 && (((column >> 5) + 1) & 31) > 1;
    const floor = floorOf(shape[basin]);
    this.count = 0;
    for (let direction = 0; direction < DIRECTIONS; direction++) {
      const isOwner = ownsSide(direction);
      // Inside a tile, a link and a neighbour are where the column's number says.
      const beside = isInside ? column + COLUMN_STEPS[direction] : slots.grid.beside(column, direction);
      if (beside === NONE) continue;
      const skyLink =
        isInside || isOwner
          ? (firstLink << (direction & 1)) + (isOwner ? column : beside)
          : slots.skyLinkToward(column, direction);
      if (basin === column && state[skyLink] !== 0) {
        const inward = isOwner ? -state[skyLink] : state[skyLink];
        const floorBeside = floorOf(shape[beside]);
        const level = inward > 0 ? floorBeside + state[beside] : floor + state[basin];
        const depth = Math.min(level - Math.max(floor, floorBeside), coefficients.deep);
        this.add(direction, inward, beside, depth < coefficients.film ? 0 : depth);
      }
      if ((hasRoofs || !isInside) && next[skyLink] !== END) this.addRoofed(basin, direction, next[skyLink]);
    }
  }

  private addRoofed(basin: number, direction: number, first: number): void {
    const { slots, state, coefficients } = this.water;
    for (let link = first; link !== END; link = slots.next[link]) {
      if (state[link] === 0 || slots.nearBasin(link, direction) !== basin) continue;
      const other = slots.farBasin(link, direction);
      const inward = ownsSide(direction) ? -state[link] : state[link];
      const from = inward > 0 ? other : basin;
      const to = basin + other - from;
      this.add(
        direction,
        inward,
        other,
        carriedDepth(slots.shape[from], state[from], slots.shape[to], coefficients),
      );
    }
  }

  private add(direction: number, inward: number, other: number, carried: number): void {
    const at = this.count++;
    this.directions[at] = direction;
    this.inward[at] = inward;
    this.others[at] = other;
    this.carried[at] = carried;
  }
}

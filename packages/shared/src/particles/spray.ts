/** Particles that falling or breaking water throws off. Twin: `shaders/particles/spray.wgsl`. */
import { mix } from '../mix';
import type { CpuWater } from '../water/cpu-water';
import { ceilingOf, END, floorOf } from '../water/slots';
import { ONE } from '../water/units';
import { DIRECTIONS, NONE, TILE, TILE_COLUMNS } from '../world/grid';
import { jitter, type ParticleRing, traitsOf } from './particle';

const SPRAY_TRAITS = traitsOf(0xe4f3fb, 'slide', 0.25, 'water');
/** Water falls if the surface beyond a sill is more than this below it. A step of one voxel is part of a slope. */
const SPRAY_FALL = ONE;
/** Water breaks if it runs faster than this, three voxels a second, into a surface that is `SPRAY_RISE` higher. */
const SPRAY_SPEED = Math.floor(ONE / 10);
const SPRAY_RISE = ONE / 4;
/** Breaking water throws a fall's spray divided by 2 to this power. */
const BREAKING_SHIFT = 3;
/** A sheet that is thinner than this throws no spray. */
const SPRAY_DEPTH = ONE / 128;
const MAX_FROM_A_LINK = 32;
/** The most ticks that a drop of spray lives. */
export const SPRAY_LIFE = 91;

/** The constants that the twin shares. */
export const SPRAY_CONSTANTS = {
  SPRAY_TRAITS,
  SPRAY_FALL,
  SPRAY_SPEED,
  SPRAY_RISE,
  BREAKING_SHIFT,
  SPRAY_DEPTH,
  MAX_FROM_A_LINK,
  SPRAY_LIFE,
};

/** The x of a step in each direction. */
const OUTWARD = [1, 0, -1, 0];
const COLUMN_STEPS = [1, TILE, -1, -TILE];

/** Throws spray from some tiles. `density` is the number of particles for each voxel of water that goes over a drop. */
export function spray(
  ring: ParticleRing,
  water: CpuWater,
  seed: number,
  density: number,
  tiles: Iterable<number>,
): void {
  const sprayer = new Sprayer(ring, water, seed, density);
  for (const tile of tiles)
    for (let column = tile * TILE_COLUMNS; column < (tile + 1) * TILE_COLUMNS; column++)
      sprayer.sprayFrom(column);
}

/** Does the same for one column at a time. */
export class Sprayer {
  constructor(
    private readonly ring: ParticleRing,
    private readonly water: CpuWater,
    private readonly seed: number,
    private readonly density: number,
  ) {}

  sprayFrom(column: number): void {
    const { slots, state } = this.water;
    const { grid, next } = slots;
    if (state[column] === 0 && next[column] === END) return;
    // Inside a tile, the four links are where the column's number says.
    const isInside = ((column + 1) & 31) > 1 && (((column >> 5) + 1) & 31) > 1;
    for (let direction = 0; direction < DIRECTIONS; direction++) {
      const beside = isInside ? column + COLUMN_STEPS[direction] : grid.beside(column, direction);
      if (beside === NONE) continue;
      const skyLink = isInside
        ? slots.skyLink(direction < 2 ? column : beside, direction & 1)
        : slots.skyLinkToward(column, direction);
      if (this.speedOut(skyLink, direction) > 0)
        this.sprayFromLink(column, direction, skyLink, column, beside);
      for (let link = next[skyLink]; link !== END; link = next[link]) {
        if (this.speedOut(link, direction) > 0)
          this.sprayFromLink(
            column,
            direction,
            link,
            slots.nearBasin(link, direction),
            slots.farBasin(link, direction),
          );
      }
    }
  }

  private speedOut(link: number, direction: number): number {
    const velocity = this.water.state[link];
    return (direction < 2 ? velocity : 0 - velocity) >> 8;
  }

  private surfaceOf(basin: number): number {
    const { slots, state } = this.water;
    return Math.min(floorOf(slots.shape[basin]) + state[basin], ceilingOf(slots.shape[basin]));
  }

  private sprayFromLink(column: number, direction: number, link: number, own: number, other: number): void {
    const { ring, seed, density } = this;
    const { grid, shape } = this.water.slots;
    const speed = this.speedOut(link, direction);
    const ownSurface = this.surfaceOf(own);
    const otherSurface = this.surfaceOf(other);
    const sill = Math.max(floorOf(shape[own]), floorOf(shape[other]));
    const falls = otherSurface < sill - SPRAY_FALL;
    // A planet's layers are so thin that its tides would count as breaking.
    const breaks = speed >= SPRAY_SPEED && otherSurface > ownSurface + SPRAY_RISE && !grid.globe;
    if (!falls && !breaks) return;
    const height = Math.min(ownSurface, ceilingOf(shape[other])) - sill;
    if (height < SPRAY_DEPTH) return;

    const key = mix(mix(column * DIRECTIONS + direction + shape[own]) + seed);
    const expected = Math.min(((Math.min(height, 16 * ONE) >> 6) * speed) >> 10, ONE) * density;
    const count = Math.min(
      ((falls ? expected : expected >> BREAKING_SHIFT) + (key & 0xffff)) >> 16,
      MAX_FROM_A_LINK,
    );
    // On a planet a particle starts just short of the lip, and is carried over an edge as it moves.
    const lip = ONE / 2 + (grid.globe ? -256 : 256);
    const forward = falls ? speed : speed >> 1;
    const outX = OUTWARD[direction];
    const outZ = OUTWARD[(direction + 3) & 3];
    for (let i = 0; i < count; i++) {
      const random = mix(key + i);
      const along = jitter(random, 0, ONE / 2);
      const bottom = Math.max(sill, Math.min(otherSurface, sill + height));
      const half = (sill + height - bottom) >> 1;
      ring.spawn(
        [
          grid.xOf(column) * ONE + ONE / 2 + outX * lip + outZ * along,
          bottom + half + jitter(random, 1, half) + 256,
          grid.zOf(column) * ONE + ONE / 2 + outZ * lip + outX * along,
        ],
        [
          outX * forward + jitter(random, 2, speed >> 2),
          (falls ? speed >> 3 : speed >> 1) + jitter(random, 3, speed >> 2),
          outZ * forward + jitter(random, 4, speed >> 2),
        ],
        SPRAY_LIFE - 31 + (random & 31),
        SPRAY_TRAITS,
      );
    }
  }
}

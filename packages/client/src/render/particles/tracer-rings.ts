import { seededRandom } from '@spillway/shared/mix';
import { type Drop, SPOT_STEPS, TRACER_KINDS } from '@spillway/shared/particles/drop';
import { PARTICLE_WORDS } from '@spillway/shared/particles/particle';
import { AIRBORNE, IS_DEBRIS, IS_FLOAT, RADIUS_SHIFT } from '@spillway/shared/particles/tracers';
import { bedSpanOf, type BedView } from '@spillway/shared/sand/layer';
import { scale, type Vec3 } from '@spillway/shared/vector';
import { floorOf } from '@spillway/shared/water/slots';
import { ONE, TICKS_PER_SECOND } from '@spillway/shared/water/units';
import type { Animation, NewTracers } from '../../engine/engine';
import { TEXTURE_WIDTH } from '../../engine/surface';
import type { Graphics } from '../graphics';

/** Players drop dye and floats. Debris comes from the voxels that water breaks. */
export const RING_KINDS = [...TRACER_KINDS, 'debris'] as const;
export type RingKind = (typeof RING_KINDS)[number];

/** How long tracers last, in ticks of the water. */
export const TRACER_LIFE = {
  dye: 45 * TICKS_PER_SECOND,
  floats: 180 * TICKS_PER_SECOND,
  debris: 60 * TICKS_PER_SECOND,
};
/** The floats come first among the tracers, then the debris, and then the dye. */
const MAX_FLOATS = 2048;
const MAX_DEBRIS = 4096;
const FLOATS_PER_SPOT = 4;
/** Debris that falls is thrown sideways at up to this many 1/65536 voxel a tick. */
const DEBRIS_PUSH = (2 * ONE) / TICKS_PER_SECOND;

/** How many specks of dye a page keeps, and how many of them one spot takes. */
export interface DyeBudget {
  count: number;
  perSpot: number;
}

export function dyeBudgetFor({ backend, software }: Graphics): DyeBudget {
  return backend === 'WebGPU' && !software
    ? { count: 1 << 17, perSpot: 512 }
    : { count: 1 << 14, perSpot: 128 };
}

/** A range of the engine's tracers, in which a new one takes the place of the oldest. */
class Ring {
  /** How many tracers have been put in since the last time that all were dead. */
  born = 0;
  ticksLeft = 0;

  constructor(
    readonly first: number,
    readonly count: number,
    readonly perSpot: number,
  ) {}

  get used(): number {
    return Math.min(this.born, this.count);
  }
}

/** Turns drops into tracers, and chooses their places in the engine. Each kind has its own ring, so none displaces another. */
export class TracerRings {
  readonly rings: Record<RingKind, Ring>;
  private waiting: NewTracers[] = [];
  private readonly random = seededRandom(1);

  constructor(
    private readonly world: BedView,
    dye: DyeBudget,
  ) {
    this.rings = {
      floats: new Ring(0, MAX_FLOATS, FLOATS_PER_SPOT),
      debris: new Ring(MAX_FLOATS, MAX_DEBRIS, 1),
      dye: new Ring(MAX_FLOATS + MAX_DEBRIS, dye.count, dye.perSpot),
    };
  }

  get isEmpty(): boolean {
    return RING_KINDS.every((kind) => this.rings[kind].born === 0);
  }

  add([kind, color, radius, spots]: Drop): void {
    const ring = this.rings[kind];
    const traits = color | (kind === 'floats' ? IS_FLOAT : 0) | (radius << RADIUS_SHIFT);
    for (const spot of spots) {
      const words = new Int32Array(ring.perSpot * PARTICLE_WORDS);
      for (let at = 0; at < words.length; at += PARTICLE_WORDS) {
        const position = this.scatter(scale(spot, 1 / SPOT_STEPS), radius);
        if (position) words.set([...position, TRACER_LIFE[kind], 0, 0, 0, traits], at);
      }
      this.waiting.push({ first: ring.first + (ring.born % ring.count), words });
      ring.born += ring.perSpot;
    }
    ring.ticksLeft = TRACER_LIFE[kind];
  }

  /** Adds a floating piece for each broken voxel, at a point in its cell and in its colour. */
  addDebris(pieces: readonly (readonly [cell: Vec3, rgb: number])[]): void {
    const { random } = this;
    const ring = this.rings.debris;
    for (let done = 0; done < pieces.length;) {
      const place = ring.born % ring.count;
      const batch = pieces.slice(done, done + ring.count - place);
      const words = batch.flatMap(([[x, y, z], rgb]) => {
        const position = scale([x + 0.25 + random() / 2, y + 0.5, z + 0.25 + random() / 2], ONE);
        const [pushX, pushZ] = [random(), random()].map((share) => (2 * share - 1) * DEBRIS_PUSH);
        // Lives differ, so that a wreck does not vanish all at once.
        return [
          ...position,
          TRACER_LIFE.debris * (1 - random() / 3),
          pushX,
          0,
          pushZ,
          rgb | IS_FLOAT | IS_DEBRIS,
        ];
      });
      this.waiting.push({ first: ring.first + place, words: Int32Array.from(words) });
      ring.born += batch.length;
      done += batch.length;
    }
    ring.ticksLeft = TRACER_LIFE.debris;
  }

  /** Returns what the engine needs for an animation of so many ticks of the water. */
  advance(steps: number): Pick<Animation, 'tracerCount' | 'newTracers'> {
    const rings = Object.values(this.rings);
    const end = Math.max(...rings.map(({ first, used }) => (used > 0 ? first + used : 0)));
    for (const ring of rings) if ((ring.ticksLeft -= steps) <= 0) ring.born = 0;
    return {
      tracerCount: Math.ceil(end / TEXTURE_WIDTH) * TEXTURE_WIDTH,
      newTracers: this.waiting.splice(0),
    };
  }

  /** Picks a place near a spot, more often near the middle. Returns null if that is in the ground or off the world. */
  private scatter([x, y, z]: Vec3, radius: number): Vec3 | null {
    const { world, random } = this;
    const { grid } = world.basins;
    if (!grid.contains(x, 0, z)) return null;
    const [reach, angle] = [radius * Math.sqrt(1 - Math.sqrt(random())), 2 * Math.PI * random()];
    const point = grid.fold(grid.faceAt(x, z), x + reach * Math.cos(angle), z + reach * Math.sin(angle));
    if (!point) return null;
    const floor = floorOf(
      bedSpanOf(world, world.basins.basinOver(grid.columnAt(point.x | 0, point.z | 0), y)),
    );
    return floor > y * ONE + AIRBORNE ? null : [point.x * ONE, Math.max(y * ONE, floor), point.z * ONE];
  }
}

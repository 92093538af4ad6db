/**
 * Tracers are particles that the current carries: specks of dye, and floats. They are laid out as `particle.ts` says,
 * and their lives are in ticks of the water. Twin: `shaders/particles/tracers.wgsl`.
 */
import { clamp } from '../vector';
import type { CpuWater } from '../water/cpu-water';
import { outflowOf } from '../water/current';
import { ceilingOf, END, floorOf, type Slots } from '../water/slots';
import { ONE, WALL_FLOOR } from '../water/units';
import { DIRECTIONS, NONE, ownsSide } from '../world/grid';
import { GRAVITY, jitter, LIFE, PARTICLE_WORDS, TRAITS, VELOCITY } from './particle';

/** The bit of the traits that marks a float. The bits under it are the colour. */
export const IS_FLOAT = 1 << 24;
/** The bit that marks a float as debris. */
export const IS_DEBRIS = 1 << 30;
/** The five bits from this one up hold the radius of the tracer's drop, which sets the size that dye is drawn at. */
export const RADIUS_SHIFT = 25;
/** A float runs aground in less water than this. */
const FLOAT_DRAUGHT = ONE / 16;
/** Dye in less water than this has been left on the ground, and ages `STRANDED_AGEING` times as fast. */
const DYE_DRAUGHT = ONE / 64;
const STRANDED_AGEING = 32;
/** A tracer that is further than this over the surface is falling. */
export const AIRBORNE = ONE / 2;
/** The longest move along an axis in a tick. It is under a voxel, so no wall is skipped. */
const LONGEST_MOVE = (15 * ONE) / 16;
const CACHED_BASINS = 2048;

/** The constants that the twin shares. */
export const TRACER_CONSTANTS = {
  IS_FLOAT,
  IS_DEBRIS,
  FLOAT_DRAUGHT,
  DYE_DRAUGHT,
  STRANDED_AGEING,
  AIRBORNE,
  LONGEST_MOVE,
};

/** Moves every living tracer by some ticks of the water. */
export function moveTracers(words: Int32Array, water: CpuWater, ticks: number): void {
  const tracer = new Tracer(water);
  for (let p = 0; p < words.length; p += PARTICLE_WORDS) {
    if (words[p + LIFE] === 0) continue;
    tracer.load(words, p);
    for (let tick = 0; tick < ticks && tracer.life > 0; tick++) tracer.move();
    tracer.store(words, p);
  }
}

/** The basin that holds a height or, if that is in a voxel, the first one over it. */
function basinOver({ shape, next }: Slots, column: number, y: number): number {
  let basin = column;
  while (next[basin] !== END && y < ceilingOf(shape[next[basin]])) basin = next[basin];
  return basin;
}

/** One tracer at a time, unpacked. `x` and `z` are its place within its column. */
class Tracer {
  life = 0;
  private isFloat = false;
  private isDebris = false;
  private column = 0;
  private basin = 0;
  private x = 0;
  private y = 0;
  private z = 0;
  private velocityX = 0;
  private velocityY = 0;
  private velocityZ = 0;
  /** What is left of this tick's move. */
  private moveX = 0;
  private moveZ = 0;
  /** The specks of a cloud share a few basins, so the outflows of the latest basins are kept. */
  private readonly cachedBasins = new Int32Array(CACHED_BASINS).fill(NONE);
  private readonly cachedOutflows = new Int32Array(CACHED_BASINS * DIRECTIONS);

  constructor(private readonly water: CpuWater) {}

  load(words: Int32Array, p: number): void {
    const { slots } = this.water;
    this.life = words[p + LIFE];
    this.isFloat = (words[p + TRAITS] & IS_FLOAT) !== 0;
    this.isDebris = (words[p + TRAITS] & IS_DEBRIS) !== 0;
    this.column = slots.grid.columnAt(words[p] >> 16, words[p + 2] >> 16);
    this.basin = basinOver(slots, this.column, words[p + 1]);
    this.x = words[p] & (ONE - 1);
    this.y = words[p + 1];
    this.z = words[p + 2] & (ONE - 1);
    this.velocityX = words[p + VELOCITY];
    this.velocityY = words[p + VELOCITY + 1];
    this.velocityZ = words[p + VELOCITY + 2];
  }

  store(words: Int32Array, p: number): void {
    const { grid } = this.water.slots;
    words[p] = grid.xOf(this.column) * ONE + this.x;
    words[p + 1] = this.y;
    words[p + 2] = grid.zOf(this.column) * ONE + this.z;
    words[p + LIFE] = this.life;
    words[p + VELOCITY] = this.velocityX;
    words[p + VELOCITY + 1] = this.velocityY;
    words[p + VELOCITY + 2] = this.velocityZ;
  }

  move(): void {
    const { slots, state } = this.water;
    const floor = floorOf(slots.shape[this.basin]);
    const level = Math.min(floor + state[this.basin], ceilingOf(slots.shape[this.basin]) - 1);
    const isFalling = this.y > level + AIRBORNE;
    const isAground = !isFalling && level - floor < (this.isFloat ? FLOAT_DRAUGHT : DYE_DRAUGHT);
    // A side that drains leaves its outermost columns dry, and all the debris of a flood would gather there.
    const vanishes = isAground && (!this.isFloat || (this.isDebris && this.isAtEdge()));
    this.life = Math.max(0, this.life - (vanishes ? STRANDED_AGEING : 1));
    if (isFalling) {
      this.velocityY -= GRAVITY;
      this.y = Math.max(level, this.y + this.velocityY);
      this.moveX = this.velocityX;
      this.moveZ = this.velocityZ;
    } else {
      this.velocityY = 0;
      this.y = Math.max(floor, (this.y + level) >> 1);
      const currentX = isAground ? 0 : this.currentAlong(0, this.x, this.z);
      const currentZ = isAground ? 0 : this.currentAlong(1, this.z, this.x);
      // Dye also takes a random walk, as turbulence would give it, which is longer in faster water.
      const wander = this.isFloat ? 0 : (Math.abs(currentX) + Math.abs(currentZ)) >> 2;
      const seed = this.x + (this.z << 16) + this.life;
      // This is the Adams–Bashforth step. With the current alone, a tracer would spiral out of an eddy.
      this.moveX = clamp(
        currentX + ((currentX - this.velocityX) >> 1) + jitter(seed, 0, wander),
        -LONGEST_MOVE,
        LONGEST_MOVE,
      );
      this.moveZ = clamp(
        currentZ + ((currentZ - this.velocityZ) >> 1) + jitter(seed, 1, wander),
        -LONGEST_MOVE,
        LONGEST_MOVE,
      );
      this.velocityX = currentX;
      this.velocityZ = currentZ;
    }
    // A seam may turn the tracer, so each round takes whichever axis has yet to move.
    for (let round = 0; round < 2; round++) this.advance(this.moveX !== 0 ? 0 : 1);
  }

  private isAtEdge(): boolean {
    const { grid, shape } = this.water.slots;
    for (let direction = 0; direction < DIRECTIONS; direction++) {
      const column = grid.beside(this.column, direction);
      if (column === NONE || floorOf(shape[column]) === WALL_FLOOR) return true;
    }
    return false;
  }

  /** The current along an axis, interpolated between this column and the nearer one beside it, if that is water. */
  private currentAlong(axis: number, along: number, across: number): number {
    const { slots, state } = this.water;
    const own = this.betweenSides(this.column, this.basin, axis, along);
    const side = across < ONE / 2 ? 3 - axis : 1 - axis;
    const column = slots.grid.beside(this.column, side);
    if (column === NONE) return own;
    const basin = basinOver(slots, column, this.y);
    if (floorOf(slots.shape[basin]) > this.y || state[basin] < DYE_DRAUGHT) return own;
    const direction = slots.grid.globe
      ? (axis + slots.grid.directionBeyond(this.column, side) - side) & 3
      : axis;
    const beside = this.betweenSides(column, basin, direction, along);
    return own + (((beside - own) * (Math.abs(across - ONE / 2) >> 8)) >> 8);
  }

  /** A basin's current in a direction, at a place between its two sides. It fades to nothing at a wall. */
  private betweenSides(column: number, basin: number, direction: number, along: number): number {
    const { cachedBasins, cachedOutflows } = this;
    const entry = basin & (CACHED_BASINS - 1);
    if (cachedBasins[entry] !== basin) {
      cachedBasins[entry] = basin;
      for (let side = 0; side < DIRECTIONS; side++)
        cachedOutflows[entry * DIRECTIONS + side] = outflowOf(this.water, column, basin, side);
    }
    const behind = 0 - cachedOutflows[entry * DIRECTIONS + (direction ^ 2)];
    const ahead = cachedOutflows[entry * DIRECTIONS + direction];
    return behind + (((ahead - behind) * (along >> 8)) >> 8);
  }

  private advance(axis: number): void {
    const to = axis === 0 ? this.x + this.moveX : this.z + this.moveZ;
    if (axis === 0) this.moveX = 0;
    else this.moveZ = 0;
    const direction = to < 0 ? axis + 2 : axis;
    const staysInside = to >> 16 === 0;
    const basin = staysInside ? this.basin : this.basinToward(direction);
    if (basin === NONE) return;
    if (axis === 0) this.x = to & (ONE - 1);
    else this.z = to & (ONE - 1);
    if (staysInside) return;

    const { grid, shape } = this.water.slots;
    for (let turns = (grid.directionBeyond(this.column, direction) - direction) & 3; turns > 0; turns--) {
      [this.x, this.z] = [ONE - 1 - this.z, this.x];
      [this.velocityX, this.velocityZ] = [0 - this.velocityZ, this.velocityX];
      [this.moveX, this.moveZ] = [0 - this.moveZ, this.moveX];
    }
    this.column = grid.beside(this.column, direction);
    this.basin = basin;
    this.y = clamp(this.y, floorOf(shape[basin]), ceilingOf(shape[basin]) - 1);
  }

  /** The basin that the tracer enters across a side, or NONE. Dye also dives through an opening that water leaves by. */
  private basinToward(direction: number): number {
    const { slots, state } = this.water;
    const column = slots.grid.beside(this.column, direction);
    if (column === NONE) return NONE;
    const ahead = basinOver(slots, column, this.y);
    const top = Math.min(this.y + AIRBORNE, ceilingOf(slots.shape[this.basin]) - 1);
    if (floorOf(slots.shape[ahead]) <= (state[ahead] < DYE_DRAUGHT ? this.y : top)) return ahead;
    if (this.isFloat) return NONE;
    const skyLink = slots.skyLinkToward(this.column, direction);
    for (let link = slots.next[skyLink]; link !== END; link = slots.next[link]) {
      const leaves = ownsSide(direction) ? state[link] > 0 : state[link] < 0;
      if (leaves && slots.nearBasin(link, direction) === this.basin) return slots.farBasin(link, direction);
    }
    return NONE;
  }
}

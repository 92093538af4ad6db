/** What the scenes build and measure with. A voxel is a metre. */
import {
  type Cell,
  createWorld,
  type NewFixture,
  type Settings,
  type World,
  type WorldOptions,
} from 'spillway';
import type { Axis } from './scene';
import { mean } from './series';

export const G = 9.81;
export const TICKS_PER_SECOND = 30;
/** The smallest amount of water that there is. */
export const UNIT = 1 / 65536;

/** A height for each column. */
type Heights = (x: number, z: number) => number;

/** A flat world in a scene's own coordinates. For the axis z it is given a quarter turn, so the scene's x runs along z. */
export class TestWorld {
  readonly world: World;

  constructor(
    private readonly axis: Axis,
    readonly size: Cell,
    {
      ground,
      sand,
      water,
      ...rest
    }: Partial<Record<'ground' | 'sand' | 'water', Heights>> & Pick<WorldOptions, 'scale'> = {},
  ) {
    const [length, height, width] = size;
    const grid = (at?: Heights) =>
      at &&
      Float64Array.from({ length: length * width }, (_, i) =>
        axis === 'x'
          ? at(i % length, Math.floor(i / length))
          : at(Math.floor(i / width), width - 1 - (i % width)),
      );
    this.world = createWorld({
      size: axis === 'x' ? size : [width, height, length],
      terrain: 'empty',
      ground: grid(ground),
      sand: grid(sand),
      water: grid(water),
      ...rest,
    });
  }

  build(low: Cell, high: Cell): void {
    this.world.edit({ tool: 'add', shape: { box: this.box(low, high) }, color: '#8a8f98' });
  }

  dig(low: Cell, high: Cell): void {
    this.world.edit({ tool: 'remove', shape: { box: this.box(low, high) } });
  }

  flood(low: Cell, high: Cell): void {
    this.world.edit({ tool: 'flood', shape: { box: this.box(low, high) } });
  }

  configure(settings: Partial<Settings>): void {
    this.world.configure(settings);
  }

  /** Tilts gravity, so that water at rest rises toward +x. */
  tilt(radians: number): void {
    this.configure({ tilt: this.axis === 'x' ? [radians, 0] : [0, radians] });
  }

  /** Makes the side at the far end of x a sea that lets waves leave. */
  openToSea(seaLevel: number): void {
    this.openFarEnd('sea');
    this.configure({ seaLevel });
  }

  openFarEnd(kind: 'sea' | 'drain'): void {
    const sides = { west: null, north: null, east: null, south: null };
    this.configure({ sides: { ...sides, [this.axis === 'x' ? 'east' : 'south']: kind } });
  }

  place(fixture: NewFixture): string {
    return this.world.place(
      'box' in fixture
        ? { ...fixture, box: this.box(fixture.box[0], fixture.box[1]) }
        : { ...fixture, at: this.cell(fixture.at) },
    );
  }

  /** The depth of the basin under the open sky, or of the one that holds layer `y`. */
  depth(x: number, z: number, y = this.size[1] - 1): number {
    return this.world.waterDepth(...this.cell([x, y, z]));
  }

  /** Interpolates the depth between the four columns round a point. Whole numbers are the columns' middles. */
  depthBetween(x: number, z: number): number {
    const [left, top] = [Math.floor(x), Math.floor(z)];
    const inRow = (row: number) =>
      (left + 1 - x) * this.depth(left, row) + (x - left) * this.depth(left + 1, row);
    return (top + 1 - z) * inRow(top) + (z - top) * inRow(top + 1);
  }

  /** The part of a basin's current that runs along x. */
  velocity(x: number, z: number, y = this.size[1] - 1): number {
    return this.world.velocity(...this.cell([x, y, z]))[this.axis === 'x' ? 0 : 1];
  }

  /** The depths along one row of columns. */
  profile(z: number): number[] {
    return Array.from({ length: this.size[0] }, (_, x) => this.depth(x, z));
  }

  /** Reads a field once, and returns a function that looks up its columns. */
  field(name: Parameters<World['field']>[0]): Heights {
    const [field, [width]] = [this.world.field(name), this.world.size];
    return (x, z) => {
      const [worldX, , worldZ] = this.cell([x, 0, z]);
      return field[worldZ * width + worldX];
    };
  }

  /** A gauge's means over the last ten seconds. */
  gauged(id: string): { level: number; discharge: number } {
    const readings = this.world.gauge(id)?.recent.slice(-10) ?? [];
    return {
      level: mean(readings.map(({ level }) => level)),
      discharge: mean(readings.map(({ discharge }) => discharge)),
    };
  }

  run(seconds: number): void {
    this.world.step(Math.round(seconds * TICKS_PER_SECOND));
  }

  /** Runs the world, and takes a reading after every so many ticks. */
  trace<Value>(seconds: number, read: () => Value, ticks = 1): Value[] {
    return Array.from({ length: Math.round((seconds * TICKS_PER_SECOND) / ticks) }, () => {
      this.world.step(ticks);
      return read();
    });
  }

  /** Runs the world, and gives the mean of each of some readings, which are taken three times a second. */
  average(seconds: number, read: () => number[]): number[] {
    const readings = this.trace(seconds, read, 10);
    return readings[0].map((_, i) => mean(readings.map((reading) => reading[i])));
  }

  private cell([x, y, z]: Cell): Cell {
    return this.axis === 'x' ? [x, y, z] : [this.size[2] - 1 - z, y, x];
  }

  private box(low: Cell, high: Cell): [Cell, Cell] {
    return this.axis === 'x'
      ? [low, high]
      : [this.cell([low[0], low[1], high[2]]), this.cell([high[0], high[1], low[2]])];
  }
}

/** The first of the two rows of columns that a `flume` has. */
export const FLUME_ROW = 1;

interface Flume {
  length: number;
  /** The discharge for each unit of width. */
  q: number;
  bed?: (x: number) => number;
  /** The depth of sand on the bed, and how much more the spring brings in a second for each unit of width. */
  sand?: (x: number) => number;
  feed?: number;
  /** The level of the water at the start. */
  water?: (x: number) => number;
  /** The level at which the far end is held. The water before it stands a little higher. Without one, it falls out freely. */
  tailwater?: number;
}

/** A straight channel 2 wide between walls, with a spring at its head. */
export function flume(
  axis: Axis,
  { length, q, bed = () => 0, sand = () => 0, feed = 0, water = () => 0, tailwater }: Flume,
): TestWorld {
  const [height, width] = [24, 2];
  const isWall = (x: number, z: number) => x === 0 || z < FLUME_ROW || z >= FLUME_ROW + width;
  const world = new TestWorld(axis, [length, height, 16], {
    ground: (x, z) => (isWall(x, z) ? height : bed(x)),
    sand: (x, z) => (isWall(x, z) ? 0 : sand(x)),
    water,
  });
  world.configure(tailwater === undefined ? { edges: 'drain' } : { edges: 'sea', seaLevel: tailwater });
  world.place({ kind: 'spring', at: [1, Math.ceil(bed(1)), FLUME_ROW], rate: width * q, sand: width * feed });
  return world;
}

/** Runs a world until its water sleeps. Returns the seconds, or Infinity if it is still moving at the limit. */
export function secondsToRest(world: World, limit: number): number {
  for (let seconds = 1; seconds <= limit; seconds++) {
    world.step(TICKS_PER_SECOND);
    if (world.asleep) return seconds;
  }
  return Infinity;
}

/** Water that the ledger does not account for, in units. */
export function imbalance(world: World): number {
  const { start, added, taken } = world.ledger;
  return (world.waterVolume() - (start + added - taken)) / UNIT;
}

/** Likewise sand. */
export function sandImbalance(world: World): number {
  const { start, added, taken } = world.sandLedger;
  return (world.sandVolume() - (start + added - taken)) / UNIT;
}

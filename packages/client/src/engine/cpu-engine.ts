import { emitBursts } from '@spillway/shared/particles/bursts';
import { moveParticles } from '@spillway/shared/particles/motion';
import { Occupancy } from '@spillway/shared/particles/occupancy';
import { ParticleRing } from '@spillway/shared/particles/particle';
import { spray } from '@spillway/shared/particles/spray';
import type { Vec3 } from '@spillway/shared/vector';
import { Patch } from '@spillway/shared/water/backend';
import type { CpuWater } from '@spillway/shared/water/cpu-water';
import { SimdWater } from '@spillway/shared/water/simd-water';
import type { FlowSettings } from '@spillway/shared/water/settings';
import { Slots } from '@spillway/shared/water/slots';
import { type Face, Grid } from '@spillway/shared/world/grid';
import type { Animation } from './engine';
import { describeTile, surfaceRows, TEXTURE_WIDTH } from './surface';

/** For this long after a tile last changed, its ground is still drying. */
const DRYING_TICKS = 256;

export interface Picture {
  texels: Float32Array<ArrayBuffer>;
  particles: Int32Array<ArrayBuffer>;
  wetFlags: Int32Array<ArrayBuffer>;
}

/** The worker's side of `WorkerEngine`: the rules in TypeScript, on a copy of the page's slots. */
export class CpuEngine {
  private readonly water: CpuWater;
  private readonly occupancy: Occupancy;
  private readonly wetFlags: Int32Array<ArrayBuffer>;
  private readonly ticksSinceChange: Float64Array;
  private describedVersion = 0;
  private ring = new ParticleRing(0);
  private texels = new Float32Array(0);

  constructor(size: Vec3, faces: readonly Face[]) {
    const grid = new Grid(size, faces);
    this.water = new SimdWater(new Slots(grid));
    this.occupancy = new Occupancy(grid);
    this.wetFlags = new Int32Array(grid.tileCount);
    this.ticksSinceChange = new Float64Array(grid.tileCount);
  }

  configure(settings: FlowSettings): void {
    this.water.configure(settings);
  }

  setRestLevels(rest: Int32Array<ArrayBuffer>): void {
    this.water.setRestLevels(rest);
  }

  write(records: Int32Array<ArrayBuffer>, capacity: number): void {
    this.water.write(Patch.fromRecords(records, this.water.slots, capacity));
  }

  setFeeds(feeds: Int32Array<ArrayBuffer>): void {
    this.water.setFeeds(feeds);
  }

  feed(feeds: Int32Array<ArrayBuffer>): void {
    this.water.feed(feeds);
  }

  dry(): void {
    this.water.dry();
  }

  step(count: number): void {
    this.water.step(count);
  }

  hashTiles(): Uint32Array {
    return Uint32Array.from(this.water.hashes.all());
  }

  /** Calls run in order, so that this one is answered is all there is to know. */
  idle(): null {
    return null;
  }

  setChunk(index: number, words: Int32Array<ArrayBuffer>): void {
    this.occupancy.setChunk(index, words);
  }

  animate({ ticks, seed, sprayDensity, bursts, particleCount }: Animation): Picture {
    const { water, wetFlags, ticksSinceChange } = this;
    const length = surfaceRows(water.slots) * TEXTURE_WIDTH * 4;
    if (this.texels.length !== length) {
      const texels = new Float32Array(length);
      texels.set(this.texels);
      this.texels = texels;
    }
    water.versions.ofTile.forEach((version, tile) => {
      ticksSinceChange[tile] = version > this.describedVersion ? 0 : ticksSinceChange[tile] + ticks;
      if (ticksSinceChange[tile] < DRYING_TICKS + ticks)
        wetFlags[tile] = describeTile(this.texels, water, tile, ticks);
    });
    this.describedVersion = water.versions.latest;

    if (this.ring.count !== particleCount) this.ring = new ParticleRing(particleCount);
    if (sprayDensity > 0) spray(this.ring, water, seed, sprayDensity);
    emitBursts(this.ring, bursts);
    for (let tick = 0; tick < ticks; tick++) moveParticles(this.ring.words, this.occupancy, water);
    return { texels: this.texels, particles: this.ring.words, wetFlags };
  }
}

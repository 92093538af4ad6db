import { applyCommand, applyOutcome } from '@spillway/shared/edits/apply';
import type { Command } from '@spillway/shared/edits/command';
import { occupancyOf } from '@spillway/shared/particles/occupancy';
import type { Voxels } from '@spillway/shared/voxels/voxels';
import type { Slots } from '@spillway/shared/water/slots';
import { takeImage } from '@spillway/shared/world/image';
import { loadLand, loadWater } from '@spillway/shared/world/tiles';
import { type Simulation, World } from '@spillway/shared/world/world';
import type { Gpu } from '../../packages/client/src/engine/gpu/gpu';
import { GpuWater } from '../../packages/client/src/engine/gpu/gpu-water';
import { demand, sameWords } from './check';

/** A world as the server holds it, and as a page with WebGPU does: joined by snapshot, and following since. */
export class Twins {
  readonly page: World<GpuWater>;
  /** How many comparisons were of a world with roofs and with water in motion. */
  busyComparisons = 0;

  constructor(
    readonly gpu: Gpu,
    readonly server: Simulation,
    maySleep = true,
  ) {
    const { header, land, water } = takeImage(server);
    this.page = new World(header.charter, (slots) => new GpuWater(gpu, slots, maySleep));
    this.page.restore(header);
    land.forEach((bytes, tile) => loadLand(this.page, tile, bytes));
    water.forEach((bytes, tile) => loadWater(this.page, tile, bytes));
  }

  apply(command: Command): void {
    applyOutcome(this.page, command, applyCommand(this.server, command));
  }

  step(count: number): void {
    this.server.step(count);
    this.page.step(count);
  }

  async readState(): Promise<Int32Array<ArrayBuffer>> {
    return new Int32Array(await this.gpu.read(this.page.water.resources.state));
  }

  /** The columns whose water, timers or flows differ, and the tiles whose hashes do. */
  async differences(): Promise<{ columns: number[]; tiles: number[] }> {
    const { server, page } = this;
    const [state, hashes] = await Promise.all([this.readState(), page.water.hashTiles()]);
    const columns: number[] = [];
    for (let column = 0; column < server.grid.columnCount; column++) {
      const expected = wordsOf(server.basins, server.water.state, column);
      if (!sameWords(wordsOf(page.basins, state, column), expected)) columns.push(column);
    }
    const tiles = server.water.hashes.all().flatMap((hash, tile) => (hash === hashes[tile] ? [] : [tile]));
    return { columns, tiles };
  }

  async demandSameBits(): Promise<void> {
    if (this.server.basins.roofedCount > 0 && !this.server.water.asleep) this.busyComparisons++;
    const { columns, tiles } = await this.differences();
    demand(
      columns.length + tiles.length === 0,
      `${this.server.spec.name}, tick ${this.server.tick}: the state differs in ${columns.length} columns ` +
        `(${columns.slice(0, 5).join()}), and the hash in ${tiles.length} tiles.`,
    );
  }
}

/** Lists a column's state chain by chain, since the two worlds need not have given a basin the same slot. */
function wordsOf(slots: Slots, state: Int32Array, column: number): number[] {
  const words: number[] = [];
  for (const basin of slots.chain(column)) {
    words.push(state[basin]);
    if (basin !== column) words.push(state[basin + 1]);
  }
  for (const axis of [0, 1])
    for (const link of slots.chain(slots.skyLink(column, axis))) words.push(state[link]);
  return words;
}

/** Gives particles, on either back end, every chunk to collide with. */
export function loadChunks(
  target: { setChunk(index: number, words: Int32Array<ArrayBuffer>): void },
  voxels: Voxels,
): void {
  const { tileCount, layers } = voxels.grid;
  for (let index = 0; index < tileCount * layers; index++) {
    target.setChunk(index, occupancyOf(voxels.chunk(index)));
  }
}

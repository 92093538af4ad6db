import { applyCommand } from '@spillway/shared/edits/apply';
import type { Command } from '@spillway/shared/edits/command';
import { add, configure, depthsAt, flood, place, scene } from '@spillway/shared/testing/scenes';
import { velocityOf } from '@spillway/shared/water/current';
import type { Simulation } from '@spillway/shared/world/world';
import { describe, expect, test } from 'vitest';
import { Foam } from './foam';
import { decodeTexel, surfaceRows, TEXTURE_WIDTH, updateTexels } from './surface';

/** The drawn water of a world, updated at every tick. */
class Picture {
  private readonly texels: Float32Array;
  private readonly foam: Foam;

  constructor(readonly world: Simulation) {
    const length = surfaceRows(world.basins) * TEXTURE_WIDTH;
    this.texels = new Float32Array(4 * length);
    this.foam = new Foam(world.water);
  }

  play(ticks: number): this {
    const { tileCount } = this.world.grid;
    const updates = Array.from({ length: tileCount }, (_, tile) => ({
      tile,
      ticks: 1,
      eases: true,
      steps: 1,
    }));
    for (let tick = 0; tick < ticks; tick++) {
      this.world.step(1);
      updateTexels(this.texels, this.foam, new Int32Array(tileCount), updates);
    }
    return this;
  }

  foamAt(x: number, z = 8): number {
    return decodeTexel(this.texels.subarray(4 * this.world.grid.columnAt(x, z))).foam;
  }

  /** The most foam in a stretch of the channel. */
  most(from: number, to: number, z = 8): number {
    return Math.max(...Array.from({ length: to - from + 1 }, (_, i) => this.foamAt(from + i, z)));
  }

  speedAt(x: number, z = 8): number {
    const column = this.world.grid.columnAt(x, z);
    return velocityOf(this.world.water, column, column)[0];
  }
}

/** A channel 64 long and 14 wide that runs east and drains at its end. `discharge` is for each voxel of its width. */
function channel(discharge: number, ...commands: Command[]): Picture {
  const springs = Array.from({ length: 14 }, (_, z) =>
    place(`spring ${z}`, { kind: 'spring', at: [1, 0, z + 1], rate: discharge }),
  );
  const banks = [add([0, 0, 0], [63, 23, 0]), add([0, 0, 15], [63, 23, 15]), add([0, 0, 0], [0, 23, 15])];
  const world = scene([64, 24, 16], ...banks, ...commands, ...springs, configure({ edges: 'drain' }));
  world.step(1200);
  return new Picture(world).play(150);
}

const bed = (height: number, to: number) => add([1, 0, 1], [to, height - 1, 14]);
const weir = (height: number) => add([58, 0, 1], [61, height - 1, 14]);

describe('steady water', () => {
  test('has no foam over a drowned step, up or down, and has foam under the same step once it is a fall', () => {
    const step = add([20, 0, 1], [30, 2, 14]);
    const drowned = channel(2, step, weir(3), flood([1, 0, 1], [57, 3, 14]));
    expect(drowned.speedAt(25)).toBeGreaterThan(1.2);
    expect(drowned.most(14, 50)).toBe(0);
    expect(channel(2, step).most(31, 33)).toBeGreaterThan(0.5);
  });

  test('has no foam on a fast smooth sheet, but has where the sheet ends in a jump', () => {
    const sheet = channel(5, bed(6, 8), configure({ roughness: 0.01 }));
    expect(sheet.speedAt(55)).toBeGreaterThan(7);
    expect(sheet.most(50, 58)).toBeLessThan(0.05);

    const jump = channel(5, bed(6, 8), weir(1), configure({ roughness: 0.01 }));
    const toe = Array.from({ length: 45 }, (_, i) => 12 + i).find(
      (x) => depthsAt(jump.world, x, 8)[0] > 1.6,
    )!;
    expect(toe).toBeGreaterThan(36);
    expect(jump.most(toe - 1, toe + 3)).toBeGreaterThan(0.8);
    expect(jump.most(toe - 5, toe - 3)).toBeLessThan(0.15);
  });

  test('carries the foam of a fall downstream, where it fades at the stated rate', () => {
    const picture = channel(2, bed(6, 20));
    expect(picture.most(21, 23)).toBeGreaterThan(0.9);
    expect(picture.most(8, 19)).toBe(0);
    // Upwind advection leaves 1 / (1 + t / 1.6 s) in each column, which takes the time t to cross.
    const kept = 1 / (1 + 1 / picture.speedAt(29) / 1.6);
    expect(picture.foamAt(29)).toBeGreaterThan(0.03);
    expect(picture.foamAt(29) / picture.foamAt(28)).toBeCloseTo(kept, 1);
  });

  test('has foam in the wake of a block in a fast stream, and none in a slow one', () => {
    const block = add([30, 0, 6], [32, 23, 9]);
    const wakeOf = (picture: Picture) => Math.max(...[4, 5, 6, 9, 10].map((z) => picture.most(33, 38, z)));
    expect(wakeOf(channel(12, block))).toBeGreaterThan(0.25);
    expect(wakeOf(channel(1, block, weir(2)))).toBe(0);
  });
});

describe('a dam break', () => {
  const lake = flood([0, 0, 0], [19, 3, 15]);

  test('has foam at its bore, and none in the smooth wave that runs back into the lake', () => {
    const picture = new Picture(scene([64, 16, 16], flood([0, 0, 0], [63, 0, 15]), lake)).play(75);
    const bore = Array.from({ length: 64 }, (_, x) => x).findLast(
      (x) => depthsAt(picture.world, x, 8)[0] > 1.6,
    )!;
    expect(picture.most(bore - 1, bore + 1)).toBeGreaterThan(0.7);
    expect([picture.most(0, 16), picture.most(bore + 5, 63)]).toEqual([0, 0]);
  });

  test('has foam at its front on dry ground, and none is left once the water is gone', () => {
    const picture = new Picture(scene([64, 16, 16], lake)).play(75);
    const front = Array.from({ length: 64 }, (_, x) => x).findLast(
      (x) => depthsAt(picture.world, x, 8)[0] > 0.02,
    )!;
    expect(picture.most(front - 2, front)).toBeGreaterThan(0.3);
    applyCommand(picture.world, { tool: 'dry' });
    expect(picture.play(1).most(0, 63)).toBe(0);
  });
});

/** Draws the pictures of `docs/players/river-lesson.md` from the stream table's fields: `npx tsx scripts/draw-rivers.ts`. */
import { writeFile } from 'node:fs/promises';
import { applyCommand } from '@spillway/shared/edits/apply';
import { INLET, isInTray, shoreOf, TABLE_SIZE } from '@spillway/shared/terrain/generators/stream-table-plan';
import { generateWorld } from '@spillway/shared/terrain/generators/terrains';
import { bedAt, bindingAt } from '@spillway/shared/testing/sand-scenes';
import { depthsAt } from '@spillway/shared/testing/scenes';
import { clamp } from '@spillway/shared/vector';
import { TICKS_PER_SECOND } from '@spillway/shared/water/units';
import type { Simulation } from '@spillway/shared/world/world';
import { encode } from 'fast-png';

/** An experiment is called before each second of its run, and is drawn after each of its `moments`, in seconds. */
interface Experiment {
  moments: number[];
  act(world: Simulation, second: number): void;
}

const [LENGTH, , WIDTH] = TABLE_SIZE;
const PIXELS_PER_COLUMN = 3;
const GAP = 6;
const COLORS = { sand: [220, 198, 140], grass: [110, 165, 80], wall: [70, 85, 95], water: [20, 80, 170] };
/** Water this deep hides the bed, in voxels. */
const OPAQUE_DEPTH = 0.3;

function setInlet(world: Simulation, rate: number, sand: number): void {
  applyCommand(world, { tool: 'adjust', id: INLET, changes: { rate, sand } });
}

function sowDryGround(world: Simulation): void {
  for (let x = 0; x < shoreOf(TABLE_SIZE); x++) {
    for (let z = 0; z < WIDTH; z++) {
      if (depthsAt(world, x, z)[0] < 0.03)
        applyCommand(world, { tool: 'sand', at: [x, 12, z], radius: 0, amount: 0, binding: 'grass' });
    }
  }
}

function digBends(world: Simulation): void {
  for (let x = 4; x < shoreOf(TABLE_SIZE) + 4; x += 0.5) {
    const at = [Math.round(x), 12, Math.round(WIDTH / 2 + 7 * Math.sin((x - 4) / 6))] as const;
    applyCommand(world, { tool: 'sand', at, radius: 4, amount: -0.15, binding: 'loose' });
  }
}

const PICTURES: Record<string, Experiment[]> = {
  braids: [{ moments: [100, 180, 300], act: (world, second) => second === 0 && setInlet(world, 4, 5) }],
  meanders: [
    {
      moments: [100, 180, 300],
      act(world, second) {
        if (second === 0) setInlet(world, 4, 4);
        if (second >= 90 && second % 30 === 0) sowDryGround(world);
      },
    },
    {
      moments: [45, 150, 300],
      act(world, second) {
        if (second > 0) return;
        setInlet(world, 4, 2);
        sowDryGround(world);
        digBends(world);
      },
    },
  ],
};

function colorAt(world: Simulation, x: number, z: number): number[] {
  if (!isInTray(TABLE_SIZE, x, z)) return COLORS.wall;
  const light = clamp(1 + 0.6 * (bedAt(world, x, z) - bedAt(world, x - 1, z - 1)), 0.5, 1.15);
  const wet = Math.min(0.92, depthsAt(world, x, z)[0] / OPAQUE_DEPTH);
  const ground = bindingAt(world, x, z) === 'grass' ? COLORS.grass : COLORS.sand;
  return ground.map((value, channel) => value * light * (1 - wet) + COLORS.water[channel] * wet);
}

/** Draws a row for each experiment, with a view from above for each of its moments. */
function draw(experiments: Experiment[]): Uint8Array {
  const [across, down] = [LENGTH, WIDTH].map((columns) => columns * PIXELS_PER_COLUMN + GAP);
  const [width, height] = [experiments[0].moments.length * across - GAP, experiments.length * down - GAP];
  const data = new Uint8Array(3 * width * height).fill(255);
  experiments.forEach((experiment, row) => {
    const world = generateWorld({ terrain: 'stream-table' });
    experiment.moments.forEach((moment, view) => {
      while (world.tick < moment * TICKS_PER_SECOND) {
        experiment.act(world, world.tick / TICKS_PER_SECOND);
        world.step(TICKS_PER_SECOND);
      }
      for (let v = 0; v < down - GAP; v++) {
        for (let u = 0; u < across - GAP; u++) {
          const color = colorAt(world, Math.floor(u / PIXELS_PER_COLUMN), Math.floor(v / PIXELS_PER_COLUMN));
          data.set(color, 3 * ((row * down + v) * width + view * across + u));
        }
      }
    });
  });
  return encode({ width, height, data, channels: 3 });
}

for (const [name, experiments] of Object.entries(PICTURES))
  await writeFile(new URL(`../docs/pictures/${name}.png`, import.meta.url), draw(experiments));

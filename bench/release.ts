/** Times the water in WebAssembly against that of an earlier release, through the calls that both have. */
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { seededRandom } from '@spillway/shared/mix';
import type { Cell, World } from '../packages/server/src/api/types';
import { createWorld } from '../packages/server/src/api/world';
import { addRow, figure, printTable } from './report';
import { cpuMsInTurns } from './timing';

type Create = typeof createWorld;

function rainyValley(create: Create, side: number): World {
  const world = create({ terrain: 'valley', size: [side, Math.min(side / 2, 128), side] });
  world.configure({ rain: 7 });
  world.step(30);
  world.configure({ rain: 0.5 });
  return world;
}

/** Water 4 deep, which a tilt sets in motion. A drizzle keeps every tile awake. */
function openWater(create: Create): World {
  const world = create({ terrain: 'empty', size: [256, 32, 256] });
  world.edit({
    tool: 'flood',
    shape: {
      box: [
        [0, 0, 0],
        [255, 3, 255],
      ],
    },
  });
  world.configure({ tilt: [0.01, 0.005], rain: 0.1, evaporation: 0.1 });
  return world;
}

/** A block of rock with round caves all through it, under a flood. */
function floodedCaves(create: Create): World {
  const world = create({ terrain: 'empty', size: [128, 64, 128] });
  const random = seededRandom(1);
  world.edit({
    tool: 'add',
    shape: {
      box: [
        [0, 0, 0],
        [127, 39, 127],
      ],
    },
    color: '#888',
  });
  for (let i = 0; i < 400; i++) {
    const middle = [128, 40, 128].map((length) => Math.floor(random() * length)) as unknown as Cell;
    world.edit({ tool: 'remove', shape: { sphere: middle, radius: 3 + Math.floor(3 * random()) } });
  }
  world.edit({
    tool: 'flood',
    shape: {
      box: [
        [0, 0, 0],
        [63, 47, 127],
      ],
    },
  });
  world.configure({ rain: 0.5 });
  return world;
}

const SCENES: Record<string, (create: Create) => World> = {
  'The first world in rain, 256²': (create) => rainyValley(create, 256),
  'The first world in rain, 1024²': (create) => rainyValley(create, 1024),
  'Open water in motion, 256²': openWater,
  'Flooded caves, 128²': floodedCaves,
};

export async function benchRelease(): Promise<void> {
  const clone = process.env.SPILLWAY_TEST_PACKAGE;
  if (!clone)
    return console.log(
      '\nTo time the water beside a release, set SPILLWAY_TEST_PACKAGE to a built clone of it.',
    );
  const release = (await import(pathToFileURL(resolve(clone, 'dist/index.js')).href)) as {
    createWorld: Create;
  };
  const rows = [['Scene', 'The release, ms/tick', 'Now, ms/tick', 'Times as long']];
  for (const [name, build] of Object.entries(SCENES)) {
    const worlds = [release.createWorld, createWorld].map(build);
    const [then, now] = cpuMsInTurns(worlds.map((world) => () => world.step(1)));
    addRow(rows, [name, figure(then), figure(now), `${figure(now / then)}×`]);
  }
  printTable('Water on one core, beside a release', rows);
}

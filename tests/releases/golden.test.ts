/** Machines that step together need the same rules, so any change to how water moves has to raise `RULES_VERSION`. */
import { createHash } from 'node:crypto';
import { RULES_VERSION } from '@spillway/shared/water/units';
import { expect, test } from 'vitest';
import { createWorld, importWorld } from '../../packages/server/src/index';
import { Release } from './release';
import { waterOf } from './state';

/** The hashes of each rules version. When the rules change, raise the version and add a line. Never edit a line. */
const GOLDEN = {
  1: { flat: '6397f9f9654107d3', roofed: '3108b0d2ccf33263', planet: '165ab51e817e0b32' },
  2: { flat: 'e8df16cb292a1d6e', roofed: '3162530206686283', planet: '4f1dc554c17beca3' },
};

const box = (low, high) => ({ box: [low, high] });

/** Each scene runs for a while, has its settings changed, and runs on. */
const SCENES = {
  flat() {
    const world = createWorld({ terrain: 'empty', size: [48, 16, 40] });
    world.edit({ tool: 'add', shape: { sphere: [30, 0, 18], radius: 5 }, color: '#888' });
    world.edit({ tool: 'add', shape: box([0, 0, 0], [15, 2, 39]), color: '#888' });
    world.edit({ tool: 'flood', shape: box([0, 3, 0], [7, 12, 25]) });
    world.place({ kind: 'spring', at: [3, 3, 35], rate: 30 });
    world.place({ kind: 'sink', at: [40, 0, 5], rate: 10 });
    world.step(90);
    world.configure({ edges: 'drain', tilt: [0.05, -0.02], rain: 2, evaporation: 0.5, inertia: 200 });
    world.step(40);
    world.configure({ edges: 'sea', seaLevel: 2, fluidity: 2047, threshold: 256 });
    world.storm({ rain: 5, seconds: 1 });
    world.step(40);
    return world;
  },

  /** A tank drains through a full tunnel and up a shaft, and spills onto the tunnel's roof. */
  roofed() {
    const world = createWorld({ terrain: 'empty', size: [40, 24, 16] });
    world.edit({ tool: 'add', shape: box([8, 0, 0], [9, 20, 15]), color: '#888' });
    world.edit({ tool: 'add', shape: box([10, 0, 0], [39, 7, 15]), color: '#888' });
    world.edit({ tool: 'remove', shape: box([8, 0, 6], [35, 1, 9]) });
    world.edit({ tool: 'remove', shape: { sphere: [20, 3, 8], radius: 3 } });
    world.edit({ tool: 'remove', shape: box([34, 0, 6], [35, 7, 9]) });
    world.edit({ tool: 'flood', shape: box([0, 0, 0], [7, 19, 15]) });
    world.step(200);
    // This pushes water aside.
    world.edit({ tool: 'add', shape: box([2, 2, 2], [5, 4, 12]), color: '#888' });
    world.configure({ fluidity: 300 });
    world.step(40);
    return world;
  },

  /** The planet comes from a file, so that a change to the generator is not taken for one to the rules. */
  async planet() {
    const world = await importWorld(new Release('265390c').read('planet.spillway'));
    world.step(40);
    world.configure({ day: 0, moonMass: 500, moonDistance: 30, moonOrbit: 20, metric: 'Middle' });
    world.step(40);
    return world;
  },
};

test.each(Object.keys(SCENES))('the %s scene has the golden hash of this rules version', async (scene) => {
  const world = await SCENES[scene]();
  const water = JSON.stringify([waterOf(world), world.ledger.added, world.ledger.taken]);
  const hash = createHash('sha256').update(water).digest('hex').slice(0, 16);
  const advice =
    'The water moves differently. Raise RULES_VERSION, and add a line to GOLDEN for the new version';
  expect(hash, advice).toBe(GOLDEN[RULES_VERSION]?.[scene]);
});

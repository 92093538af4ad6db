// Two bots break the dam of the first world, and check that they saw the same flood.
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { connect, startServer } from 'spillway';

const data = await mkdtemp(join(tmpdir(), 'spillway-demo-'));
const server = await startServer({ port: 0, data });
const link = await server.createWorld({ terrain: 'valley', size: [128, 64, 128] });
const digger = await connect(link, { name: 'Digger' });
const pourer = await connect(link, { name: 'Pourer' });

// While it is paused, the world moves only by the steps that are asked for, and as fast as the machine allows.
await digger.configure({ speed: 0 });
await Promise.all([
  digger.edit({ tool: 'remove', shape: { sphere: [62, 14, 52], radius: 4 } }),
  pourer.edit({ tool: 'remove', shape: { sphere: [66, 15, 52], radius: 4 } }),
  pourer.edit({ tool: 'pour', shape: { sphere: [64, 30, 28], radius: 6 } }),
]);

console.log('second    lake   valley   (depth in voxels)');
for (let second = 0; second <= 30; second += 5) {
  const depths = [28, 110].map((z) => digger.world.waterDepth(64, 63, z).toFixed(2).padStart(7));
  console.log(String(second).padStart(6), depths.join('  '));
  if (second < 30) await digger.step(150);
}

// This resolves when the second bot has played every frame before it.
await pourer.configure({ speed: 0 });
console.log(`\nDigger: hash ${digger.world.hash()} at tick ${digger.world.tick}`);
console.log(`Pourer: hash ${pourer.world.hash()} at tick ${pourer.world.tick}`);

const { start, added, taken } = digger.world.ledger;
const volume = digger.world.waterVolume();
console.log(`Ledger: ${start} at the start + ${added} added − ${taken} taken = ${start + added - taken}`);
console.log(`Water:  ${volume}`);
if (digger.world.hash() !== pourer.world.hash() || volume !== start + added - taken) process.exitCode = 1;

await Promise.all([digger.close(), pourer.close()]);
await server.close();
await rm(data, { recursive: true });

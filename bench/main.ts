/** `npm run bench` runs the benchmarks, and `npm run bench "--" wire meshing` runs the named ones. */
import { findAdapter } from './adapter';
import { benchClassroom } from './classroom';
import { benchCpuWater } from './cpu-water';
import { benchDab } from './dab';
import { benchFlood } from './flood';
import { benchFrames } from './frames';
import { benchParticles } from './gpu/particles';
import { benchWater } from './gpu/water';
import { benchJoin } from './join';
import { benchLaptop } from './laptop';
import { benchMemory } from './limits/memory';
import { benchReopen } from './limits/reopen';
import { benchLoad, benchSoak } from './load';
import { benchMeshing } from './meshing';
import { benchPage } from './page';
import { benchRelease } from './release';
import { printMachine } from './report';
import { benchSand } from './sand';
import { benchThreads } from './threads';
import { benchWire } from './wire';
import { benchCapacity, benchClasses } from './worlds/classes';
import { benchNeighbours } from './worlds/neighbours';

const BENCHMARKS = new Map(
  Object.entries({
    water: async () => benchWater(await findAdapter()),
    cpu: benchCpuWater,
    sand: benchSand,
    flood: benchFlood,
    threads: () => benchThreads(new URL('threads-bench.mjs', import.meta.url)),
    release: benchRelease,
    particles: async () => benchParticles(await findAdapter()),
    meshing: benchMeshing,
    dab: benchDab,
    frames: benchFrames,
    wire: benchWire,
    page: benchPage,
    join: benchJoin,
    neighbours: benchNeighbours,
    classes: benchClasses,
    capacity: benchCapacity,
    laptop: benchLaptop,
    classroom: benchClassroom,
    load: benchLoad,
    memory: benchMemory,
    reopen: benchReopen,
    soak: benchSoak,
  }),
);

const requested = process.argv.slice(2);
const unknown = requested.find((name) => !BENCHMARKS.has(name));
if (unknown !== undefined) {
  console.error(`There is no benchmark "${unknown}". Choose from ${[...BENCHMARKS.keys()].join(', ')}.`);
  process.exit(1);
}

/** The soak takes ten minutes, so it runs only by name. */
const isChosen = (name: string): boolean =>
  requested.length === 0 ? name !== 'soak' : requested.includes(name);

// Finding an adapter may restart the process, so that comes before any benchmark.
printMachine(['water', 'particles'].some(isChosen) ? await findAdapter() : undefined);
for (const [name, bench] of BENCHMARKS) if (isChosen(name)) await bench();

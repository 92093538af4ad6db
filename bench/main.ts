/** `npm run bench`, or `npm run bench "--" wire meshing` for some of it. */
import { findAdapter } from './adapter';
import { benchCpuWater } from './cpu-water';
import { benchDab } from './dab';
import { benchFrames } from './frames';
import { benchJoin } from './join';
import { benchLoad, benchSoak } from './load';
import { benchMeshing } from './meshing';
import { benchParticles } from './gpu/particles';
import { benchPage } from './page';
import { printMachine } from './report';
import { benchSchool } from './school';
import { benchWater } from './gpu/water';
import { benchWire } from './wire';

const SUBJECTS = new Map(
  Object.entries({
    water: benchWater,
    cpu: benchCpuWater,
    particles: benchParticles,
    meshing: benchMeshing,
    dab: benchDab,
    frames: benchFrames,
    wire: benchWire,
    page: benchPage,
    join: benchJoin,
    school: benchSchool,
    load: benchLoad,
    soak: benchSoak,
  }),
);

const asked = process.argv.slice(2);
const unknown = asked.find((name) => !SUBJECTS.has(name));
if (unknown !== undefined) {
  console.error(`There is no benchmark "${unknown}". Choose from ${[...SUBJECTS.keys()].join(', ')}.`);
  process.exit(1);
}

const adapter = await findAdapter();
printMachine(adapter);
for (const [name, bench] of SUBJECTS) {
  // The soak takes ten minutes, so it runs only by name.
  if (asked.length === 0 ? name !== 'soak' : asked.includes(name)) await bench(adapter);
}

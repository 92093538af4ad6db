/** Every scene, under the heading that it has in the manual. */
import type { Scene, Section } from './scene';
import { rain, rim } from './scenes/balance';
import { jump, subcriticalBump, transcriticalBump } from './scenes/bumps';
import { inertialCircle } from './scenes/coriolis';
import { circularDam, ritter, stoker } from './scenes/dam-breaks';
import { diagonalRiver, diagonalWeir } from './scenes/diagonals';
import { jet, pier } from './scenes/eddies';
import { laboratory, whyNoLaboratory } from './scenes/laboratory';
import { lock } from './scenes/lock';
import { hole, sluice } from './scenes/openings';
import { cornerFlood, spin, stillOcean, tide } from './scenes/planets';
import { bridge, springAndSink, stairs } from './scenes/rivers';
import { tiltedPlane, twoScales, vCatchment } from './scenes/runoff';
import { breach, heap, sandAtRest } from './scenes/sand-heaps';
import { baseLevel, delta, dune, fedChannel } from './scenes/sand-rivers';
import { manning } from './scenes/slopes';
import { noInertia, roughFlood, seiche, splash, thacker, tilt } from './scenes/tanks';
import { broadWeir, notch } from './scenes/weirs';

const plotted = (scene: Scene): Scene => ({ ...scene, isPlotted: true });

export const SECTIONS: Section[] = [
  {
    title: 'Dam breaks',
    scenes: [
      ritter(1, 32),
      plotted(ritter(4, 16)),
      ritter(10, 10),
      ritter(4, 5),
      plotted(ritter(4, 2)),
      stoker(4, 2, 16),
      plotted(stoker(5, 1, 14)),
      stoker(4, 0.2, 16),
      plotted(stoker(5, 1, 3)),
    ],
  },
  {
    title: 'Rivers',
    scenes: [
      manning('tilt', 500, 0.2),
      manning('tilt', 100, 2),
      plotted(manning('tilt', 20, 1)),
      plotted(manning('fine bed', 500, 0.2)),
      manning('fine bed', 100, 2),
      manning('fine bed', 20, 1),
      manning('fine bed', 20, 0.05, 0.1),
      bridge(3),
      bridge(1),
      stairs(1, 4),
      stairs(4, 1),
      springAndSink,
    ],
  },
  {
    title: 'Weirs',
    scenes: [
      ...[1, 2].flatMap((gravities) =>
        [1, 4, 16].flatMap((length) => [0.5, 2].map((head) => broadWeir(length, head, { gravities }))),
      ),
      broadWeir(4, 2, { height: 1 }),
      notch(0.5),
      notch(1),
      notch(2),
    ],
  },
  {
    title: 'Bumps and jumps',
    scenes: [
      plotted(subcriticalBump),
      plotted(transcriticalBump(4)),
      plotted(transcriticalBump(4, 2.45)),
      jump(1, 1.45),
      plotted(jump(4, 1.8)),
      jump(10, 2.25),
    ],
  },
  {
    title: 'Openings',
    scenes: [
      hole(0, 2),
      hole(0, 8),
      hole(2, 4),
      hole(2, 10),
      hole(0, 8, 4),
      hole(0, 8, 7.5),
      hole(2, 8, 4),
      hole(2, 8, 7.5),
      sluice('free', 6),
      sluice('free', 3),
      sluice('drowned', 3, 4),
      sluice('barely drowned', 1.5, 1.2),
    ],
  },
  { title: 'Eddies', scenes: [plotted(jet), plotted(pier(6)), pier(4), pier(2)] },
  {
    title: 'Across the grid',
    scenes: [
      circularDam(5, 1, 5),
      circularDam(2, 0, 5),
      circularDam(10, 0, 2),
      diagonalRiver(29),
      diagonalRiver(5),
      diagonalWeir(1),
      diagonalWeir(4),
    ],
  },
  {
    title: 'Waves',
    scenes: [
      seiche(24, 2.1),
      seiche(32, 4.2),
      seiche(64, 8.4),
      plotted(thacker(32, 4)),
      plotted(thacker(10, 2)),
    ],
  },
  { title: 'A laboratory flood', scenes: [plotted(laboratory)], whyNotRun: whyNoLaboratory },
  { title: 'Rest and balance', scenes: [splash, roughFlood, tilt, rim, noInertia, rain, lock] },
  {
    title: 'Sand',
    scenes: [
      sandAtRest,
      plotted(heap('dry', 12)),
      heap('dry', 3),
      heap('under water', 8),
      plotted(breach(3, 50)),
      breach(5, 20),
      plotted(dune(2, 1.5, 0.1)),
      dune(2, 1, 0.4),
      dune(1, 1.8, 0.05),
      plotted(fedChannel(1, 0.05, 0)),
      fedChannel(0.5, 0.04, 3),
      fedChannel(0.5, 0.15, 0),
      plotted(baseLevel),
      plotted(delta),
    ],
  },
  {
    title: 'Rain on real land',
    scenes: [
      plotted(tiltedPlane([5, 0.5], 400, 0.05)),
      tiltedPlane([10, 0.5], 500, 0.001),
      tiltedPlane([30, 8], 1500, 1 / 3),
      tiltedPlane([100, 1], 3200, 0.02),
      tiltedPlane([100, 0.5], 800, 0.05),
      vCatchment([5, 0.5], 160, 5),
      plotted(vCatchment([20, 0.5], 800, 20)),
      plotted(vCatchment([100, 0.5], 800, 100)),
      twoScales(1, 2),
      plotted(twoScales(1, 4)),
      twoScales(1, 16),
    ],
  },
  {
    title: 'Planets',
    isOnPlanet: true,
    scenes: [
      stillOcean,
      spin('Middle'),
      spin('RadiusIntersection'),
      spin('Middle', 17),
      tide,
      cornerFlood,
      inertialCircle(70, 20),
      inertialCircle(30, 10),
      inertialCircle(-30, 100),
      inertialCircle(-60, -120),
    ],
  },
];

/** Checks that the fused peer solves the same problem as Spillway, and that this check can fail. */
import { DEFAULT_SETTINGS } from '@spillway/shared/water/settings';
import type { Gpu } from '../../packages/client/src/engine/gpu/gpu';
import { GpuWater } from '../../packages/client/src/engine/gpu/gpu-water';
import { demand } from '../../tests/kernels/check';
import { figure, printTable } from '../report';
import { createField, type Flow, flowOf, startDepthAt } from './field';
import { FusedSolver, type Shape, SHAPES, type Terms } from './fused';

/** How far the peer is from Spillway. Each is a ratio. */
interface Errors {
  /** The root mean square of the difference in depth, over that of Spillway's change since the start. */
  surface: number;
  /** The same for the velocities. */
  velocity: number;
  /** The peer's change in volume, over its volume. */
  volume: number;
}

/** Spillway rounds each difference in height by up to 6%, and the peer does not. A float is right to 2⁻²⁴. */
const TOLERANCES: Errors = { surface: 0.01, velocity: 0.02, volume: 2 ** -24 };
const MEASURES = ['surface', 'velocity', 'volume'] as const;

/** In a shorter run, such as a software adapter gets, Spillway's rounding has not averaged out. */
export const TICKS_TO_AGREE = 60;

/** The sea is low, so that it pours over steps and leaves some dry. The bed is rough, so that friction shows. */
const TRIAL = {
  side: 64,
  level: 16,
  ticks: TICKS_TO_AGREE,
  settings: { ...DEFAULT_SETTINGS, roughness: 0.15 },
};

const FAULTS: Record<string, Terms> = {
  'No advection': { MIXING: 0 },
  'No friction': { FRICTION: 0 },
  'No critical flow': { CRITICAL: 1000 },
};

function errorsOf(peer: Flow, ours: Flow): Errors {
  let [depthError, depthChange, velocityError, velocityChange, volume, gain] = [0, 0, 0, 0, 0, 0];
  const { side, level } = ours.field;
  for (let z = 0; z < side; z++) {
    for (let x = 0; x < side; x++) {
      const [start, depth, peerDepth] = [startDepthAt(x, z, level), ours.depthAt(x, z), peer.depthAt(x, z)];
      volume += start;
      gain += peerDepth - start;
      depthError += (peerDepth - depth) ** 2;
      depthChange += (depth - start) ** 2;
      for (let axis = 0; axis < 2; axis++) {
        const velocity = ours.velocityAt(x, z, axis);
        velocityError += (peer.velocityAt(x, z, axis) - velocity) ** 2;
        velocityChange += velocity ** 2;
      }
    }
  }
  return {
    surface: Math.sqrt(depthError / depthChange),
    velocity: Math.sqrt(velocityError / velocityChange),
    volume: Math.abs(gain) / volume,
  };
}

function agrees(errors: Errors): boolean {
  return MEASURES.every((measure) => errors[measure] <= TOLERANCES[measure]);
}

function cellsOf({ surface, velocity, volume }: Errors): string[] {
  return [`${figure(100 * surface)}%`, `${figure(100 * velocity)}%`, volume.toExponential(1)];
}

/** Throws unless the peer ended where Spillway did. */
export function demandAgreement(peer: Flow, ours: Flow): void {
  const errors = errorsOf(peer, ours);
  const [surface, velocity, volume] = cellsOf(errors);
  const seen = `At ${ours.field.side}² the fused peer is off by ${surface} in surface, ${velocity} in velocity and ${volume} in volume.`;
  demand(agrees(errors), seen);
  console.error(`… ${seen}`);
}

async function runSpillway(gpu: Gpu): Promise<Flow> {
  const { basins, state } = createField(TRIAL);
  const water = new GpuWater(gpu, basins);
  water.configure(TRIAL.settings);
  gpu.write(water.resources.state, state);
  water.step(TRIAL.ticks, 0);
  const end = new Int32Array(await gpu.read(water.resources.state));
  water.dispose();
  return flowOf(TRIAL, basins, end);
}

/** Throws unless the peer agrees with Spillway in every shape, and disagrees with any one fault. */
export async function checkPeer(gpu: Gpu): Promise<void> {
  const ours = await runSpillway(gpu);
  const solver = new FusedSolver(gpu, TRIAL, TRIAL.settings);
  const runPeer = (shape: Shape, terms?: Terms): Promise<Flow> => {
    solver.reset();
    solver.compile(shape, terms)(TRIAL.ticks);
    return solver.read();
  };
  const rows = [['Peer', 'Surface', 'Velocity', 'Volume', 'Verdict']];
  const wrong: string[] = [];
  const judge = (name: string, peer: Flow, shouldAgree: boolean): void => {
    const errors = errorsOf(peer, ours);
    rows.push([name, ...cellsOf(errors), agrees(errors) ? 'agrees' : 'rejected']);
    if (agrees(errors) !== shouldAgree) wrong.push(name);
  };

  for (const shape of SHAPES)
    judge(`${shape.ROWS} rows of strips of ${shape.STRIP}`, await runPeer(shape), true);
  for (const [name, terms] of Object.entries(FAULTS)) judge(name, await runPeer(SHAPES[0], terms), false);
  judge('A leak of a millionth', { ...ours, depthAt: (x, z) => ours.depthAt(x, z) * (1 - 1e-6) }, false);
  solver.dispose();
  rows.push(['The tolerance', ...cellsOf(TOLERANCES), '']);
  printTable(`The fused peer's distance from Spillway, after ${TRIAL.ticks} ticks at ${TRIAL.side}²`, rows);
  demand(wrong.length === 0, `The check of the fused peer gave the wrong verdict on: ${wrong.join('; ')}.`);
}

/** The peers that the GPU's water is timed against: the fused solver, virtual pipes, and a plain copy. */
import type { Dispatch, Gpu } from '../../packages/client/src/engine/gpu/gpu';
import { demand } from '../../tests/kernels/check';
import { figure } from '../report';
import { demandAgreement, TICKS_TO_AGREE } from './agreement';
import { bedAt, type Flow, startDepthAt } from './field';
import { FusedSolver, SHAPES } from './fused';
import pipes from './pipes.wgsl?raw';
import { msPerTick } from './tick-time';

/** The words of one sky basin: its water, and the velocities of its two links. */
const STATE_WORDS = 3;

/** As in `pipes.wgsl`. */
const WORKGROUP = 128;

const COPY = `
@group(0) @binding(0) var<storage, read_write> source: array<vec4u>;
@group(0) @binding(1) var<storage, read_write> copy: array<vec4u>;
override SIDE: u32;
@compute @workgroup_size(${WORKGROUP})
fn main(@builtin(global_invocation_id) id: vec3u) { copy[id.y * SIDE + id.x] = source[id.y * SIDE + id.x]; }`;

/** Dispatches each entry point in turn, with a thread for each cell of some rows. */
function overRows(
  { device }: Gpu,
  code: string,
  entryPoints: string[],
  buffers: GPUBuffer[],
  side: number,
  rows = side,
): Dispatch {
  const module = device.createShaderModule({ code });
  const shared = device.createBindGroupLayout({
    entries: buffers.map((_, binding) => ({
      binding,
      visibility: GPUShaderStage.COMPUTE,
      buffer: { type: 'storage' },
    })),
  });
  const layout = device.createPipelineLayout({ bindGroupLayouts: [shared] });
  const entries = buffers.map((buffer, binding) => ({ binding, resource: { buffer } }));
  const group = device.createBindGroup({ layout: shared, entries });
  const pipelines = entryPoints.map((entryPoint) =>
    device.createComputePipeline({ layout, compute: { module, entryPoint, constants: { SIDE: side } } }),
  );
  return (pass) => {
    pass.setBindGroup(0, group);
    for (const pipeline of pipelines) {
      pass.setPipeline(pipeline);
      pass.dispatchWorkgroups(side / WORKGROUP, rows);
    }
  };
}

function msPerDispatch(gpu: Gpu, dispatch: Dispatch, count: number): Promise<number> {
  return msPerTick(gpu, count, () => gpu.run(...new Array<Dispatch>(count).fill(dispatch)));
}

/** Returns the fused solver's milliseconds per tick in its fastest shape. It must end where Spillway's water did. */
export async function fusedMs(gpu: Gpu, ours: Flow, ticks: number): Promise<number> {
  const solver = new FusedSolver(gpu, ours.field);
  const runs = SHAPES.map((shape) => solver.compile(shape));
  const times: number[] = [];
  for (const run of runs) times.push(await msPerTick(gpu, ticks, run, () => solver.reset()));
  console.error(`… The fused peer's shapes take ${times.map(figure).join(', ')} ms a tick.`);

  const best = Math.min(...times);
  if (ticks >= TICKS_TO_AGREE) {
    solver.reset();
    runs[times.indexOf(best)](ticks);
    demandAgreement(await solver.read(), ours);
  }
  solver.dispose();
  return best;
}

/** Returns the milliseconds per tick of virtual pipes, on the same bed and swell as our water has. */
export async function pipesMs(gpu: Gpu, side: number, ticks: number): Promise<number> {
  const cells = (valueAt: (x: number, z: number) => number): Float32Array<ArrayBuffer> => {
    const values = new Float32Array(side * side);
    for (let z = 0; z < side; z++) for (let x = 0; x < side; x++) values[z * side + x] = valueAt(x, z);
    return values;
  };
  const start = cells(startDepthAt);
  const buffers = [cells(bedAt), start, side * side, side * side].map((data) => gpu.buffer(data));
  const ms = await msPerDispatch(
    gpu,
    overRows(gpu, pipes, ['accelerate', 'limit', 'moveWater'], buffers, side),
    ticks,
  );

  const end = new Float32Array(await gpu.read(buffers[1]));
  const [before, after] = [start, end].map((depths) => depths.reduce((sum, depth) => sum + depth, 0));
  demand(
    Math.abs(after / before - 1) < 1e-3 && end[0] !== start[0],
    'The virtual pipes did not move their water, or lost it.',
  );
  for (const buffer of buffers) buffer.destroy();
  return ms;
}

/** Returns the milliseconds that it takes to read and write the state of a field once, four words to a thread. */
export async function copyMs(gpu: Gpu, side: number, count: number): Promise<number> {
  const buffers = [0, 1].map(() => gpu.buffer(STATE_WORDS * side * side));
  const ms = await msPerDispatch(
    gpu,
    overRows(gpu, COPY, ['main'], buffers, side, (STATE_WORDS * side) / 4),
    count,
  );
  for (const buffer of buffers) buffer.destroy();
  return ms;
}

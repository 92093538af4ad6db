/** The peers that the GPU's water is timed against: a float solver, and a plain copy. */
import type { Dispatch, Gpu } from '../../packages/client/src/engine/gpu/gpu';
import { demand } from '../../tests/kernels/check';
import { medianMs } from '../timing';
import { bedAt, SEA_LEVEL, swellAt } from './field';
import pipes from './pipes.wgsl?raw';

const COPY = `
@group(0) @binding(0) var<storage, read_write> source: array<vec4u>;
@group(0) @binding(1) var<storage, read_write> copy: array<vec4u>;
override SIDE: u32;
@compute @workgroup_size(128)
fn main(@builtin(global_invocation_id) id: vec3u) { copy[id.y * SIDE + id.x] = source[id.y * SIDE + id.x]; }`;

/** Dispatches each entry point in turn, with a thread for each cell of a square. */
function overSquare(
  { device }: Gpu,
  code: string,
  entryPoints: string[],
  buffers: GPUBuffer[],
  side: number,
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
      pass.dispatchWorkgroups(side / 128, side);
    }
  };
}

async function msPerDispatch(gpu: Gpu, dispatch: Dispatch, count: number): Promise<number> {
  const run = (): Promise<void> => (gpu.run(...new Array<Dispatch>(count).fill(dispatch)), gpu.idle());
  return (await medianMs({ run })) / count;
}

/** Returns the float solver's milliseconds per tick, on the same bed and swell as our water has. */
export async function pipesMs(gpu: Gpu, side: number, ticks: number): Promise<number> {
  const cells = (valueAt: (x: number, z: number) => number): Float32Array<ArrayBuffer> =>
    new Float32Array(side * side).map((_, i) => valueAt(i % side, Math.floor(i / side)));
  const start = cells((x, z) => SEA_LEVEL + swellAt(x, z) - bedAt(x, z));
  const buffers = [cells(bedAt), start, side * side, side * side].map((data) => gpu.buffer(data));
  const ms = await msPerDispatch(
    gpu,
    overSquare(gpu, pipes, ['accelerate', 'limit', 'moveWater'], buffers, side),
    ticks,
  );

  const end = new Float32Array(await gpu.read(buffers[1]));
  const [before, after] = [start, end].map((depths) => depths.reduce((sum, depth) => sum + depth, 0));
  demand(
    Math.abs(after / before - 1) < 1e-3 && end[0] !== start[0],
    'The float solver did not move its water, or lost it.',
  );
  for (const buffer of buffers) buffer.destroy();
  return ms;
}

/** Returns how many bytes a copy reads and writes in a millisecond, with 16 bytes in a cell. */
export async function copyRate(gpu: Gpu, side: number, count: number): Promise<number> {
  const buffers = [0, 1].map(() => gpu.buffer(4 * side * side));
  const ms = await msPerDispatch(gpu, overSquare(gpu, COPY, ['main'], buffers, side), count);
  for (const buffer of buffers) buffer.destroy();
  return (32 * side * side) / ms;
}

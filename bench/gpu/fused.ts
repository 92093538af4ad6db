/** Runs the fused peer, `fused.wgsl`, on the same sea as Spillway's kernels get. */
import { MANNING } from '@spillway/shared/voxels/ground-kinds';
import { DEFAULT_SETTINGS, type FlowSettings } from '@spillway/shared/water/settings';
import { coefficientsOf } from '@spillway/shared/water/step/coefficients';
import * as STEP from '@spillway/shared/water/step/constants';
import { ONE, TICKS_PER_SECOND } from '@spillway/shared/water/units';
import type { Gpu } from '../../packages/client/src/engine/gpu/gpu';
import { bedAt, type Flow, FULL_SPEED, type OpenField, startDepthAt } from './field';
import fused from './fused.wgsl?raw';

/** A workgroup is `WIDTH` × `ROWS` threads, and each takes `STRIP` cells. */
export interface Shape {
  ROWS: number;
  STRIP: number;
}

/** The best shape depends on the GPU, so the benchmark times all of these and keeps the fastest. */
export const SHAPES: Shape[] = [
  { ROWS: 8, STRIP: 4 },
  { ROWS: 8, STRIP: 2 },
  { ROWS: 4, STRIP: 4 },
  { ROWS: 8, STRIP: 1 },
];

/** Other values for the constants that scale a term of the equations. */
export type Terms = Partial<Record<'MIXING' | 'FRICTION' | 'CRITICAL', number>>;

const WIDTH = 32;
/** The margin before each row keeps rows aligned, and is also the margin after the row before. */
const MARGIN = { cells: 32, rows: 4, height: 1000 };

/** The step's coefficients, in voxels and ticks. */
function coefficientsInVoxels(settings: FlowSettings): Record<string, number> {
  const { fluidity, threshold, deep, film, fall } = coefficientsOf(settings);
  const gravity = fluidity / ONE;
  return {
    GRAVITY: gravity,
    MIXING: 1,
    FRICTION: gravity * (TICKS_PER_SECOND * (settings.roughness ?? MANNING.plain)) ** 2,
    CRITICAL: Math.sqrt((8 * gravity) / 27),
    STICKING: (gravity * threshold) / ONE,
    CLING: (gravity * STEP.CLING) / ONE ** 2,
    DEEP: deep / ONE,
    FILM: film / ONE,
    FALL: fall / ONE,
    MAX_H_TO: STEP.MAX_H_TO / ONE,
    MAX_LEAD: STEP.MAX_LEAD / ONE,
    MIN_MIXED_DEPTH: STEP.MIN_MIXED_DEPTH / ONE,
    TOP_VELOCITY: STEP.TOP_VELOCITY / FULL_SPEED,
    COURANT_LIMIT: STEP.COURANT_LIMIT / FULL_SPEED,
    COURANT_PER_DEPTH: (STEP.COURANT_PER_CONDUCTANCE * fluidity) / FULL_SPEED,
  };
}

export class FusedSolver {
  private readonly pitch: number;
  private readonly origin: number;
  private readonly bed: GPUBuffer;
  private readonly startDepth: GPUBuffer;
  /** The depths and the velocities, and a second pair that the ticks write in turn. */
  private readonly states: GPUBuffer[][];

  constructor(
    private readonly gpu: Gpu,
    private readonly field: OpenField,
    private readonly settings = DEFAULT_SETTINGS,
  ) {
    const { side, level } = field;
    this.pitch = side + MARGIN.cells;
    this.origin = MARGIN.rows * this.pitch + MARGIN.cells;
    const cells = side * this.pitch + 2 * this.origin;
    const [bed, depth] = [new Float32Array(cells).fill(MARGIN.height), new Float32Array(cells)];
    for (let z = 0; z < side; z++) {
      for (let x = 0; x < side; x++) {
        bed[this.cellAt(x, z)] = bedAt(x, z);
        depth[this.cellAt(x, z)] = startDepthAt(x, z, level);
      }
    }
    this.bed = gpu.buffer(bed);
    this.startDepth = gpu.buffer(depth);
    this.states = [0, 1].map(() => [gpu.buffer(cells), gpu.buffer(2 * cells)]);
  }

  /** Returns a function that runs an even number of ticks. */
  compile(shape: Shape, terms: Terms = {}): (ticks: number) => void {
    const { gpu, states } = this;
    const { side } = this.field;
    const integers = Object.entries({ ...shape, WIDTH, PITCH: this.pitch, ORIGIN: this.origin });
    const floats = Object.entries({ ...coefficientsInVoxels(this.settings), ...terms });
    const code = [
      ...integers.map(([name, value]) => `const ${name} = ${value};`),
      ...floats.map(([name, value]) => `const ${name}: f32 = ${value};`),
      fused,
    ].join('\n');
    const module = gpu.device.createShaderModule({ code });
    const pipeline = gpu.device.createComputePipeline({ layout: 'auto', compute: { module } });
    const groups = [states, states.toReversed()].map((order) =>
      gpu.device.createBindGroup({
        layout: pipeline.getBindGroupLayout(0),
        entries: [this.bed, ...order.flat()].map((buffer, binding) => ({ binding, resource: { buffer } })),
      }),
    );
    return (ticks) =>
      gpu.run((pass) => {
        pass.setPipeline(pipeline);
        for (let tick = 0; tick < ticks; tick++) {
          pass.setBindGroup(0, groups[tick & 1]);
          pass.dispatchWorkgroups(side / WIDTH, side / (shape.ROWS * shape.STRIP));
        }
      });
  }

  reset(): void {
    const [depth, velocity] = this.states[0];
    this.gpu.submit((encoder) => {
      encoder.copyBufferToBuffer(this.startDepth, 0, depth, 0, depth.size);
      encoder.clearBuffer(velocity);
    });
  }

  async read(): Promise<Flow> {
    const [depth, velocity] = await Promise.all(
      this.states[0].map(async (buffer) => new Float32Array(await this.gpu.read(buffer))),
    );
    return {
      field: this.field,
      depthAt: (x, z) => depth[this.cellAt(x, z)],
      velocityAt: (x, z, axis) => velocity[2 * this.cellAt(x, z) + axis],
    };
  }

  dispose(): void {
    for (const buffer of [this.bed, this.startDepth, ...this.states.flat()]) buffer.destroy();
  }

  private cellAt(x: number, z: number): number {
    return this.origin + z * this.pitch + x;
  }
}

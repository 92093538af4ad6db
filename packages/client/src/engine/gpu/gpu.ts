import { type Binding, bindingsOf } from './bindings';
import { PASS_NAMES, type PassName, ROW, sourceOf, WORKGROUP } from './shaders';

/** Buffers and textures, under the names that a pass declares. Any that it does not declare are ignored. */
export type Resources = Record<string, GPUBuffer | GPUBindingResource>;

/** A pass with its resources bound, ready to be recorded. */
export type Dispatch = (pass: GPUComputePassEncoder) => void;

interface Pass {
  pipeline: GPUComputePipeline;
  layout: GPUBindGroupLayout;
  bindings: Binding[];
}

const ERROR_FILTERS = ['validation', 'out-of-memory', 'internal'] as const;

/** A device, and the little plumbing that Spillway's passes need. It knows nothing of three.js or the page. */
export class Gpu {
  /** Called when a buffer cannot be read back though the device is not lost. */
  onReadFailure?: (cause: unknown) => void;
  private readonly passes = new Map<PassName, Pass>();

  constructor(
    readonly device: GPUDevice,
    private readonly codeOf = sourceOf,
  ) {}

  /** Creates a buffer of 32-bit words, for any use that a pass has: zeroed, or a copy of some data. */
  buffer(words: number | ArrayBufferView<ArrayBuffer>): GPUBuffer {
    const { STORAGE, UNIFORM, COPY_SRC, COPY_DST } = GPUBufferUsage;
    const size = typeof words === 'number' ? words * 4 : words.byteLength;
    const buffer = this.device.createBuffer({ size, usage: STORAGE | UNIFORM | COPY_SRC | COPY_DST });
    if (typeof words !== 'number') this.write(buffer, words);
    return buffer;
  }

  write(buffer: GPUBuffer, data: ArrayBufferView<ArrayBuffer>, firstWord = 0): void {
    this.device.queue.writeBuffer(buffer, firstWord * 4, data);
  }

  /** Replaces a buffer with one of another size that starts with the same words. */
  resize(buffer: GPUBuffer, words: number): GPUBuffer {
    const resized = this.buffer(words);
    this.submit((encoder) =>
      encoder.copyBufferToBuffer(buffer, 0, resized, 0, Math.min(buffer.size, resized.size)),
    );
    buffer.destroy();
    return resized;
  }

  /** Compiles every pass, side by side and in the background. Without this, each is compiled when it is first bound. */
  async compileAll(): Promise<void> {
    await this.catchErrors(() =>
      Promise.all(
        PASS_NAMES.map(async (name) => {
          const { descriptor, ...rest } = this.describe(name);
          this.passes.set(name, {
            ...rest,
            pipeline: await this.device.createComputePipelineAsync(descriptor),
          });
        }),
      ),
    );
  }

  bind(name: PassName, resources: Resources, threads: number): Dispatch {
    const { pipeline, layout, bindings } = this.compile(name);
    const entries = bindings.map(({ name, layout: { binding } }): GPUBindGroupEntry => {
      const resource = resources[name];
      return { binding, resource: 'mapAsync' in resource ? { buffer: resource } : resource };
    });
    const group = this.device.createBindGroup({ layout, entries });
    return (pass) => {
      pass.setPipeline(pipeline);
      pass.setBindGroup(0, group);
      pass.dispatchWorkgroups(Math.ceil(Math.min(threads, ROW) / WORKGROUP), Math.ceil(threads / ROW));
    };
  }

  run(...dispatches: Dispatch[]): void {
    this.submit((encoder) => {
      const pass = encoder.beginComputePass();
      for (const dispatch of dispatches) dispatch(pass);
      pass.end();
    });
  }

  submit(record: (encoder: GPUCommandEncoder) => void): void {
    const encoder = this.device.createCommandEncoder();
    record(encoder);
    this.device.queue.submit([encoder.finish()]);
  }

  /** Reads a buffer as it is at this call. A failure never resolves: `device.lost` or `onReadFailure` reports it. */
  async read(buffer: GPUBuffer, offset = 0, size = buffer.size): Promise<ArrayBuffer> {
    const staging = this.device.createBuffer({
      size,
      usage: GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST,
    });
    this.submit((encoder) => encoder.copyBufferToBuffer(buffer, offset, staging, 0, size));
    await staging.mapAsync(GPUMapMode.READ).catch((cause: unknown) => {
      if ((cause as Error).name !== 'AbortError') this.onReadFailure?.(cause);
      return never();
    });
    const copy = staging.getMappedRange().slice(0);
    staging.destroy();
    return copy;
  }

  async idle(): Promise<void> {
    await this.device.queue.onSubmittedWorkDone().catch(never);
  }

  /**
   * Rejects with any error that the device reports during some work. That comes before the work's own, as its
   * likely cause.
   */
  async catchErrors<Result>(work: () => Promise<Result>): Promise<Result> {
    const { device } = this;
    for (const filter of ERROR_FILTERS) device.pushErrorScope(filter);
    const working = work();
    await Promise.allSettled([working]);
    const errors = await Promise.all(ERROR_FILTERS.map(() => device.popErrorScope()));
    for (const error of errors) if (error) throw new Error(`The GPU reported an error: ${error.message}`);
    return working;
  }

  private compile(name: PassName): Pass {
    let pass = this.passes.get(name);
    if (!pass) {
      const { descriptor, ...rest } = this.describe(name);
      this.passes.set(name, (pass = { ...rest, pipeline: this.device.createComputePipeline(descriptor) }));
    }
    return pass;
  }

  private describe(label: PassName): Omit<Pass, 'pipeline'> & { descriptor: GPUComputePipelineDescriptor } {
    const { device } = this;
    const code = this.codeOf(label);
    const bindings = bindingsOf(code);
    const entries = bindings.map(({ layout }) => ({ ...layout, visibility: GPUShaderStage.COMPUTE }));
    const layout = device.createBindGroupLayout({ label, entries });
    const descriptor = {
      label,
      layout: device.createPipelineLayout({ bindGroupLayouts: [layout] }),
      compute: { module: device.createShaderModule({ label, code }), entryPoint: 'main' },
    };
    return { descriptor, layout, bindings };
  }
}

function never(): Promise<never> {
  return new Promise(() => undefined);
}

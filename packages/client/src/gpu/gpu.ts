import { type PassName, ROW, sourceOf, WORKGROUP } from './shaders';

/** By the names that a pass declares them under. Those that it does not declare are passed over. */
export type Resources = Record<string, GPUBuffer | GPUBindingResource>;

/** A pass with its resources bound, ready to be recorded. */
export type Dispatch = (pass: GPUComputePassEncoder) => void;

/** A device, and the little plumbing that Spillway's passes need. It knows nothing of three.js or the page. */
export class Gpu {
  private readonly passes = new Map<
    PassName,
    { pipeline: GPUComputePipeline; bindings: [number, string][] }
  >();

  constructor(
    readonly device: GPUDevice,
    private readonly codeOf = sourceOf,
  ) {}

  /** A buffer of 32-bit words, for any use that a pass has: zeroed, or a copy of some data. */
  buffer(words: number | ArrayBufferView<ArrayBuffer>): GPUBuffer {
    const { STORAGE, UNIFORM, COPY_SRC, COPY_DST } = GPUBufferUsage;
    const size = typeof words === 'number' ? words * 4 : words.byteLength;
    const buffer = this.device.createBuffer({ size, usage: STORAGE | UNIFORM | COPY_SRC | COPY_DST });
    if (typeof words !== 'number') this.write(buffer, words);
    return buffer;
  }

  write(buffer: GPUBuffer, data: ArrayBufferView<ArrayBuffer>): void {
    this.device.queue.writeBuffer(buffer, 0, data);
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

  bind(name: PassName, resources: Resources, threads: number): Dispatch {
    const { pipeline, bindings } = this.compile(name);
    const entries = bindings.map(([binding, key]): GPUBindGroupEntry => {
      const resource = resources[key];
      return { binding, resource: 'mapAsync' in resource ? { buffer: resource } : resource };
    });
    const group = this.device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries });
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

  /** A buffer as it is at this call. If the device is lost first, this never resolves: `device.lost` tells. */
  async read(buffer: GPUBuffer, offset = 0, size = buffer.size): Promise<ArrayBuffer> {
    const staging = this.device.createBuffer({
      size,
      usage: GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST,
    });
    this.submit((encoder) => encoder.copyBufferToBuffer(buffer, offset, staging, 0, size));
    await staging.mapAsync(GPUMapMode.READ).catch(never);
    const copy = staging.getMappedRange().slice(0);
    staging.destroy();
    return copy;
  }

  async idle(): Promise<void> {
    await this.device.queue.onSubmittedWorkDone().catch(never);
  }

  private compile(name: PassName): { pipeline: GPUComputePipeline; bindings: [number, string][] } {
    let pass = this.passes.get(name);
    if (!pass) {
      const code = this.codeOf(name);
      const module = this.device.createShaderModule({ label: name, code });
      const declared = code.matchAll(/@binding\((\d+)\) var(?:<.*?>)? (\w+)/g);
      pass = {
        pipeline: this.device.createComputePipeline({ label: name, layout: 'auto', compute: { module } }),
        bindings: Array.from(declared, ([, binding, key]) => [Number(binding), key]),
      };
      this.passes.set(name, pass);
    }
    return pass;
  }
}

function never(): Promise<never> {
  return new Promise(() => undefined);
}

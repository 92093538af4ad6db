import { Gpu } from '../../packages/client/src/engine/gpu/gpu';

/** `small` suits a software adapter, and `large` a real GPU. */
export type Scale = 'small' | 'large';

/** A check throws if a kernel is wrong, and otherwise says what it saw. It needs no DOM and no Node API. */
export type Check = (gpu: Gpu, scale: Scale) => Promise<string>;

export function demand(condition: boolean, failure: string): asserts condition {
  if (!condition) throw new Error(failure);
}

export function sameWords(a: ArrayLike<number>, b: ArrayLike<number>): boolean {
  if (a.length !== b.length) return false;
  for (let i = 0; i < a.length; i++) if (a[i] !== b[i]) return false;
  return true;
}

type Work<Result> = (gpu: Gpu) => Promise<Result>;

async function openGpu(api: GPU, limits: 'default' | 'highest'): Promise<Gpu> {
  const adapter = await api.requestAdapter({ powerPreference: 'high-performance' });
  demand(adapter !== null, 'There is no WebGPU adapter.');
  const { maxBufferSize, maxStorageBufferBindingSize } = adapter.limits;
  const highest: GPUDeviceDescriptor = {
    requiredLimits: { maxBufferSize, maxStorageBufferBindingSize },
    requiredFeatures: adapter.features.has('timestamp-query') ? ['timestamp-query'] : [],
  };
  return new Gpu(await adapter.requestDevice(limits === 'highest' ? highest : {}));
}

/** A lost device or any GPU error fails the work. */
function guarded<Result>(gpu: Gpu, work: Work<Result>): Promise<Result> {
  const lost = gpu.device.lost.then(({ message }) => {
    throw new Error(`The device was lost: ${message}`);
  });
  return gpu.catchErrors(() => Promise.race([work(gpu), lost]));
}

/** Does some work on a device of its own, by default with WebGPU's lowest limits. */
export async function withGpu<Result>(
  api: GPU,
  work: Work<Result>,
  limits: 'default' | 'highest' = 'default',
): Promise<Result> {
  const gpu = await openGpu(api, limits);
  try {
    return await guarded(gpu, work);
  } finally {
    gpu.device.destroy();
  }
}

let shared: Promise<Gpu> | undefined;

/** Does some work on the device that all checks share. A software adapter takes seconds to compile the kernels. */
export async function withSharedGpu<Result>(api: GPU, work: Work<Result>): Promise<Result> {
  return guarded(await (shared ??= openGpu(api, 'default')), work);
}

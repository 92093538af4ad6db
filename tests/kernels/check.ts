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

/**
 * Does some work on a device of its own, by default with WebGPU's lowest limits. A lost device or any GPU error
 * fails it.
 */
export async function withGpu<Result>(
  api: GPU,
  work: (gpu: Gpu) => Promise<Result>,
  limits: 'default' | 'highest' = 'default',
): Promise<Result> {
  const adapter = await api.requestAdapter({ powerPreference: 'high-performance' });
  demand(adapter !== null, 'There is no WebGPU adapter.');
  const { maxBufferSize, maxStorageBufferBindingSize } = adapter.limits;
  const device = await adapter.requestDevice(
    limits === 'highest' ? { requiredLimits: { maxBufferSize, maxStorageBufferBindingSize } } : {},
  );
  const lost = device.lost.then(({ message }) => {
    throw new Error(`The device was lost: ${message}`);
  });
  const gpu = new Gpu(device);
  try {
    return await gpu.catchErrors(() => Promise.race([work(gpu), lost]));
  } finally {
    device.destroy();
  }
}

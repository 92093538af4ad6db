import { type Dispatch, Gpu, type Resources } from '../../packages/client/src/engine/gpu/gpu';
import type { PassName } from '../../packages/client/src/engine/gpu/shaders';

export type PassTimes = Map<PassName, number>;

/** A `Gpu` that can time each dispatch by the device's own clock. */
export class ProfiledGpu extends Gpu {
  /** While `profile` runs its work, dispatches are collected here and not recorded. */
  private collected: { name: PassName; dispatch: Dispatch }[] | null = null;

  override bind(name: PassName, resources: Resources, threads: number): Dispatch {
    const dispatch = super.bind(name, resources, threads);
    return (pass) => (this.collected ? this.collected.push({ name, dispatch }) : dispatch(pass));
  }

  /** Returns the milliseconds that some work spends in each pass. It is empty if the device has no timestamps. */
  async profile(work: () => void): Promise<PassTimes> {
    const { device } = this;
    const times: PassTimes = new Map();
    if (!device.features.has('timestamp-query')) return times;
    const collected: NonNullable<typeof this.collected> = (this.collected = []);
    work();
    this.collected = null;

    const count = 2 * collected.length;
    const querySet = device.createQuerySet({ type: 'timestamp', count });
    const usage = GPUBufferUsage.QUERY_RESOLVE | GPUBufferUsage.COPY_SRC;
    const resolved = device.createBuffer({ size: count * BigInt64Array.BYTES_PER_ELEMENT, usage });
    this.submit((encoder) => {
      collected.forEach(({ dispatch }, i) => {
        const timestampWrites = {
          querySet,
          beginningOfPassWriteIndex: 2 * i,
          endOfPassWriteIndex: 2 * i + 1,
        };
        const pass = encoder.beginComputePass({ timestampWrites });
        dispatch(pass);
        pass.end();
      });
      encoder.resolveQuerySet(querySet, 0, count, resolved, 0);
    });
    const stampsNs = new BigInt64Array(await this.read(resolved));
    querySet.destroy();
    resolved.destroy();
    collected.forEach(({ name }, i) => {
      times.set(name, (times.get(name) ?? 0) + Number(stampsNs[2 * i + 1] - stampsNs[2 * i]) / 1e6);
    });
    return times;
  }
}

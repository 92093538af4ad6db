import { Gpu } from '../../packages/client/src/engine/gpu/gpu';
import { type PassName, sourceOf } from '../../packages/client/src/engine/gpu/shaders';
import { testKernels } from '../../packages/client/src/engine/gpu/self-test';
import { withSharedGpu } from './check';

/** Runs the page's start-up test. The pass that is named `idle` compiles, but does nothing. */
export function runSelfTest(api: GPU, idle?: PassName): Promise<void> {
  const codeOf = (name: PassName): string =>
    name === idle ? sourceOf(name).replace(/(fn main\(.*\{)[^]*/, '$1}') : sourceOf(name);
  return withSharedGpu(api, ({ device }) => testKernels(new Gpu(device, codeOf)));
}

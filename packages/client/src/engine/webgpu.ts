/** All that only a page with WebGPU needs. It is a bundle of its own, so that other pages do not load the kernels. */
export { Gpu } from './gpu/gpu';
export { GpuEngine } from './gpu/gpu-engine';
export { testKernels } from './gpu/self-test';

import { expose, transfer } from 'comlink';
import { CpuEngine, type Picture } from './cpu-engine';
import type { Animation } from './engine';

let engine: CpuEngine;

const api = {
  start(...args: ConstructorParameters<typeof CpuEngine>): void {
    engine = new CpuEngine(...args);
  },
  animate(animation: Animation): Picture {
    const picture = engine.animate(animation);
    const { texels, particles } = picture;
    return transfer(picture, particles ? [texels.buffer, particles.buffer] : [texels.buffer]);
  },
  call(method: keyof CpuEngine, args: unknown[]): unknown {
    return (engine[method] as (...args: unknown[]) => unknown)(...args);
  },
};

export type EngineWorker = typeof api;

expose(api);

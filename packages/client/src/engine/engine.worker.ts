import { expose } from 'comlink';
import { CpuEngine } from './cpu-engine';

let engine: CpuEngine;

const api = {
  start(...args: ConstructorParameters<typeof CpuEngine>): void {
    engine = new CpuEngine(...args);
  },
  call(method: keyof CpuEngine, args: unknown[]): unknown {
    return (engine[method] as (...args: unknown[]) => unknown)(...args);
  },
};

export type EngineWorker = typeof api;

expose(api);

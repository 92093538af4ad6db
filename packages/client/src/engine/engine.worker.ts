import { expose } from 'comlink';
import { CpuEngine } from './cpu-engine';

let engine: CpuEngine;

const api = {
  start(...args: ConstructorParameters<typeof CpuEngine>): void {
    engine = new CpuEngine(...args);
  },
  call(method: keyof CpuEngine, args: unknown[]): unknown {
    return Reflect.apply(engine[method], engine, args);
  },
};

export type EngineWorker = typeof api;

expose(api);

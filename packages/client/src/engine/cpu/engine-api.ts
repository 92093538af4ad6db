import type { Vec3 } from '@spillway/shared/vector';
import type { Face } from '@spillway/shared/world/faces';
import { transfer } from 'comlink';
import { type AnimationResult, type Backend, CpuEngine } from './cpu-engine';
import type { Animation } from '../engine';

/** The calls that `WorkerEngine` makes, as the other end serves them. */
export class EngineApi {
  private engine!: CpuEngine;

  constructor(private readonly backend: Backend) {}

  start(size: Vec3, faces: readonly Face[]): void {
    this.engine = new CpuEngine(size, faces, this.backend);
  }

  animate(animation: Animation, spare: ArrayBuffer[]): AnimationResult {
    const result = this.engine.animate(animation, spare);
    const { texels, sandTexels, particles, tracers } = result;
    return transfer(
      result,
      [texels, sandTexels, particles, tracers].flatMap((array) => array?.buffer ?? []),
    );
  }

  call(method: keyof CpuEngine, args: unknown[]): unknown {
    return (this.engine[method] as (...args: unknown[]) => unknown)(...args);
  }
}

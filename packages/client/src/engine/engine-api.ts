import type { Vec3 } from '@spillway/shared/vector';
import type { CpuWater } from '@spillway/shared/water/cpu-water';
import type { Slots } from '@spillway/shared/water/slots';
import type { Face } from '@spillway/shared/world/faces';
import { transfer } from 'comlink';
import { type AnimationResult, CpuEngine } from './cpu-engine';
import type { Animation } from './engine';

/** The calls that `WorkerEngine` makes, as the other end serves them. */
export class EngineApi {
  private engine!: CpuEngine;

  constructor(private readonly createWater: (slots: Slots) => CpuWater) {}

  start(size: Vec3, faces: readonly Face[]): void {
    this.engine = new CpuEngine(size, faces, this.createWater);
  }

  animate(animation: Animation): AnimationResult {
    const result = this.engine.animate(animation);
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

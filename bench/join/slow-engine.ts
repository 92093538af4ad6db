import { setTimeout as sleep } from 'node:timers/promises';
import type { Patch, WaterBackend } from '@spillway/shared/water/backend';
import type { FlowSettings } from '@spillway/shared/water/settings';
import { SimdWater } from '@spillway/shared/water/simd-water';
import type { Slots } from '@spillway/shared/water/slots';
import { CpuEngine } from '../../packages/client/src/engine/cpu-engine';
import type { Animation } from '../../packages/client/src/engine/engine';
import { cpuMs } from '../timing';

type Work = 'step' | 'animate' | 'other';

/**
 * Stands in for `WorkerEngine`, with a worker that has only a share of a core. Each call runs at once, and
 * resolves when such a worker would have finished it and all before it. Copying the result is part of the work.
 */
export class SlowEngine implements WaterBackend {
  ready = true;
  /** Nothing here draws or picks, so the page's copy of the sand is left out. */
  readonly sand = new Int32Array(0);
  readonly hasSand = false;
  readonly spentMs: Record<Work, number> = { step: 0, animate: 0, other: 0 };
  animations = 0;
  private readonly engine: CpuEngine;
  private freeAtMs = 0;

  constructor(
    private readonly slots: Slots,
    private readonly share: number,
  ) {
    this.engine = new CpuEngine(slots.grid.size, slots.grid.faces, (copy) => new SimdWater(copy));
  }

  configure(settings: FlowSettings): void {
    void this.run('other', () => this.engine.configure(settings));
  }

  setCoriolis(turns: Int32Array<ArrayBuffer>): void {
    void this.run('other', () => this.engine.setCoriolis(turns));
  }

  setRestLevels(rest: Int32Array<ArrayBuffer>): void {
    void this.run('other', () => this.engine.setRestLevels(rest));
  }

  write(patch: Patch): void {
    const records = patch.toRecords(this.slots);
    void this.run('other', () => this.engine.write(records, this.slots.capacity));
  }

  setFeeds(feeds: Int32Array<ArrayBuffer>): void {
    void this.run('other', () => this.engine.setFeeds(feeds));
  }

  setPipes(pipes: Int32Array<ArrayBuffer>): void {
    void this.run('other', () => this.engine.setPipes(pipes));
  }

  feed(feeds: Int32Array<ArrayBuffer>): void {
    void this.run('other', () => this.engine.feed(feeds));
  }

  dry(): void {
    void this.run('other', () => this.engine.dry());
  }

  step(count: number, tick: number): void {
    void this.run('step', () => this.engine.step(count, tick));
  }

  hashTiles(): Promise<Uint32Array> {
    return this.run('other', () => this.engine.hashTiles());
  }

  idle(): Promise<void> {
    return this.run('other', () => undefined);
  }

  setChunk(index: number, words: Int32Array<ArrayBuffer>): void {
    void this.run('other', () => this.engine.setChunk(index, words));
  }

  animate(animation: Animation): void {
    this.ready = false;
    this.animations++;
    void this.run('animate', () => this.engine.animate(animation)).then(() => (this.ready = true));
  }

  /** How long the worker still needs for the calls that it has been given. */
  get backlogMs(): number {
    return Math.max(0, this.freeAtMs - performance.now());
  }

  private async run<Result>(work: Work, call: () => Result): Promise<Result> {
    const [startMs, startCpuMs] = [performance.now(), cpuMs()];
    const result = structuredClone(call());
    const spentMs = cpuMs() - startCpuMs;
    this.spentMs[work] += spentMs;
    this.freeAtMs = Math.max(this.freeAtMs, startMs) + spentMs / this.share;
    await sleep(this.backlogMs);
    return result;
  }
}

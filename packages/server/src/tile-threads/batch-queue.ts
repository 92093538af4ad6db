import type { Batches } from '@spillway/shared/water/batches';
import type { Kernels } from '@spillway/shared/water/simd/kernels';

/** The words that only the world's own thread writes. */
const [SERIAL, PASS, BATCH_COUNT] = [0, 1, 2];
/** The words that every thread writes. They have a cache line of their own. */
const [UNCLAIMED, UNFINISHED, HAS_FAILED] = [16, 17, 18];
/** From here, a word for each thread says whether it may hold a batch. */
const HOLDERS = 32;
const HEADER_WORDS = 128;

/**
 * The batches of one world's current pass, in shared memory. Any thread claims one by counting down. A pass cannot end
 * while a batch is claimed, so a thread that has one can safely read the rest.
 */
export class BatchQueue {
  private readonly tiles: Int32Array;
  /** Where each batch starts in `tiles`, and where the last ends. */
  private readonly starts: Int32Array;
  private posted?: Batches;
  private loadedSerial = 0;

  constructor(readonly words: Int32Array) {
    const tileCount = (words.length - HEADER_WORDS - 1) / 2;
    this.tiles = words.subarray(HEADER_WORDS, HEADER_WORDS + tileCount);
    this.starts = words.subarray(HEADER_WORDS + tileCount);
  }

  static create(tileCount: number): BatchQueue {
    return new BatchQueue(new Int32Array(new SharedArrayBuffer(4 * (HEADER_WORDS + 2 * tileCount + 1))));
  }

  /** Changes with each pass. */
  get serial(): number {
    return Atomics.load(this.words, SERIAL);
  }

  get isFinished(): boolean {
    return Atomics.load(this.words, UNFINISHED) === 0;
  }

  get hasFailed(): boolean {
    return Atomics.load(this.words, HAS_FAILED) !== 0;
  }

  /** Lists the threads that may hold a batch. */
  get holders(): number[] {
    return [...this.words.subarray(HOLDERS, HEADER_WORDS)].flatMap((holds, thread) =>
      holds ? [thread] : [],
    );
  }

  /** Opens a pass. The one before must be finished. */
  post(pass: number, batches: Batches): void {
    const { words, tiles, starts } = this;
    if (batches !== this.posted) {
      let end = 0;
      for (let i = 0; i < batches.length; starts[++i] = end)
        for (const tile of batches[i]) tiles[end++] = tile;
      this.posted = batches;
    }
    words[PASS] = pass;
    words[BATCH_COUNT] = batches.length;
    Atomics.add(words, SERIAL, 1);
    Atomics.store(words, UNFINISHED, batches.length);
    Atomics.store(words, UNCLAIMED, batches.length);
  }

  /** Claims a batch and runs it. Returns false if none was left. */
  runNext(kernels: Pick<Kernels, 'loadParameters' | 'runPass'>, thread: number): boolean {
    const { words } = this;
    if (Atomics.load(words, UNCLAIMED) <= 0) return false;
    words[HOLDERS + thread] = 1;
    const left = Atomics.sub(words, UNCLAIMED, 1);
    try {
      if (left > 0) this.run(kernels, words[BATCH_COUNT] - left);
    } catch (error) {
      Atomics.store(words, HAS_FAILED, 1);
      throw error;
    } finally {
      words[HOLDERS + thread] = 0;
    }
    if (left > 0 && Atomics.sub(words, UNFINISHED, 1) === 1) Atomics.notify(words, UNFINISHED);
    return left > 0;
  }

  /** Blocks until the pass is finished, but for no longer than this. */
  wait(timeoutMs: number): void {
    const unfinished = Atomics.load(this.words, UNFINISHED);
    if (unfinished > 0) Atomics.wait(this.words, UNFINISHED, unfinished, timeoutMs);
  }

  private run(kernels: Pick<Kernels, 'loadParameters' | 'runPass'>, batch: number): void {
    const { words, tiles, starts } = this;
    if (this.loadedSerial !== words[SERIAL]) kernels.loadParameters();
    this.loadedSerial = words[SERIAL];
    for (let i = starts[batch]; i < starts[batch + 1]; i++) kernels.runPass(words[PASS], tiles[i]);
  }
}

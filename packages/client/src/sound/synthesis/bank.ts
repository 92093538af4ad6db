import { type Endpoint, WorkerClient } from '../../workers/worker-client';
import { SAMPLE_RATE } from './clip';
import { EFFECT_NAMES, type EffectName, TAKES } from './effects';
import { LOOP_NAMES, type LoopName } from './loops';
import type { SYNTHESIS_API } from './synthesis-api';

const TIMEOUT_SECONDS = 30;

/** Every sound, ready to play. An effect has a buffer for each take. */
export interface Bank {
  loops: Record<LoopName, AudioBuffer>;
  effects: Record<EffectName, AudioBuffer[]>;
}

/** Synthesizes all sounds in a worker, and then stops it. Each arrives in a task of its own, so no frame is held up. */
export async function synthesizeBank(startWorker: () => Endpoint): Promise<Bank> {
  const client = new WorkerClient<typeof SYNTHESIS_API>(startWorker, TIMEOUT_SECONDS);
  const loop = (name: LoopName): Promise<AudioBuffer> =>
    client.call((remote) => remote.synthesizeLoop(name)).then(bufferOf);
  const takes = (name: EffectName): Promise<AudioBuffer[]> =>
    Promise.all(
      Array.from({ length: TAKES }, (_, take) =>
        client.call((remote) => remote.synthesizeEffect(name, take)).then(bufferOf),
      ),
    );
  try {
    const [loops, effects] = await Promise.all([tableOf(LOOP_NAMES, loop), tableOf(EFFECT_NAMES, takes)]);
    return { loops, effects };
  } finally {
    client.dispose();
  }
}

async function tableOf<Name extends string, Value>(
  names: Name[],
  valueOf: (name: Name) => Promise<Value>,
): Promise<Record<Name, Value>> {
  const values = await Promise.all(names.map(valueOf));
  return Object.fromEntries(names.map((name, i) => [name, values[i]])) as Record<Name, Value>;
}

function bufferOf(samples: Float32Array<ArrayBuffer>): AudioBuffer {
  const buffer = new AudioBuffer({ length: samples.length, sampleRate: SAMPLE_RATE });
  buffer.copyToChannel(samples, 0);
  return buffer;
}

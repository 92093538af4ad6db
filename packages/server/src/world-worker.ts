/** The entry point of a thread that runs worlds. It starts quickly as long as it imports no socket or database code. */
import { parentPort, workerData } from 'node:worker_threads';
import { setCodec } from '@spillway/shared/packing';
import { setTileThreads } from '@spillway/shared/world/simulation';
import { NATIVE_CODEC } from './native-codec';
import type { NewWorld } from './threads/calls';
import { WorldRunner } from './threads/world-runner';
import type { ThreadData } from './threads/world-thread';
import { tileThreadsOf } from './tile-threads/shared-runner';

const { heartbeatMs, running, team } = workerData as ThreadData;
setCodec(NATIVE_CODEC);
setTileThreads(tileThreadsOf(team));
const runner = new WorldRunner(running);
parentPort?.on('message', (world: NewWorld) => runner.add(world));
setInterval(() => parentPort?.postMessage(null), heartbeatMs);

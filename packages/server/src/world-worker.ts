/** The entry point of a thread that runs worlds. It starts quickly as long as it imports no socket or database code. */
import { parentPort, workerData } from 'node:worker_threads';
import type { NewWorld } from './threads/calls';
import { WorldRunner } from './threads/world-runner';
import type { ThreadData } from './threads/world-thread';

const { heartbeatMs } = workerData as ThreadData;
const runner = new WorldRunner();
parentPort?.on('message', (world: NewWorld) => runner.add(world));
setInterval(() => parentPort?.postMessage(null), heartbeatMs);

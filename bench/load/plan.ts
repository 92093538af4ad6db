/** What the crowd is, for the benchmark and for the processes that it starts. */
import { availableParallelism } from 'node:os';
import type { Vec3 } from '@spillway/shared/vector';

export const SOCKETS = 1000;
export const SCULPTORS = 100;
export const WALKERS = 200;
/** How many of Spillway's sockets are full replicas. Each costs a third of a core, which a small machine cannot spare. */
export const REPLICAS = availableParallelism() > 4 ? 3 : 1;
export const DABS_PER_SECOND = 10;
export const SIZE: Vec3 = [128, 64, 128];

export type RoomKind = 'relay' | 'spillway';

/** What one process of sockets found in one round. */
export interface CrowdReport {
  /** The delay of each edit, in milliseconds. */
  latencies: number[];
  failures: string[];
  bytesRead: number;
  cpuSeconds: number;
}

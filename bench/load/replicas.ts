/** Full replicas, in a process of their own. It prints their state at each line of input. */
import { randomUUID } from 'node:crypto';
import { createInterface } from 'node:readline';
import { Connection } from '@spillway/shared/sync/replica/connection';
import { Replica } from '@spillway/shared/sync/replica/replica';
import { SimdWater } from '@spillway/shared/water/simd-water';
import { NODE_PLATFORM } from '../../packages/server/src/api/player';
import { cpuMs } from '../timing';

export interface ReplicaReport {
  replicas: Pick<Replica, 'verified' | 'stats'>[];
  cpuSeconds: number;
}

const [link, count] = process.argv.slice(2);
const replicas = Array.from({ length: Number(count) }, () => new Replica((slots) => new SimdWater(slots)));
for (const replica of replicas) {
  const identity = { player: randomUUID(), sender: randomUUID(), name: 'Replica' };
  await new Connection(link, identity, replica, NODE_PLATFORM).open();
}
console.log('joined');
createInterface(process.stdin).on('line', () => {
  const states = replicas.map(({ verified, stats }) => ({ verified, stats }));
  console.log(JSON.stringify({ replicas: states, cpuSeconds: cpuMs() / 1000 } satisfies ReplicaReport));
});

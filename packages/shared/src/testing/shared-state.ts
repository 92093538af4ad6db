import { readingOfBoat } from '../fixtures/boat';
import { pack, unpack } from '../packing';
import { hashOf, type Simulation } from '../world/world';

/** All that every machine should agree on, with what the hash leaves out: the ledger, the boats and the gauges. */
export function sharedState(world: Simulation): unknown {
  const { tick, settings, storm, ledger, fixtures, states } = world;
  return unpack(
    pack({
      hash: hashOf(world),
      ...{ tick, settings, storm, ledger },
      fixtures: [...fixtures],
      boats: [...states.of('boat')].map(([id, hull]) => [id, readingOfBoat(hull)]),
      gauges: [...states.of('gauge')].map(([id, log]) => [id, log.recent, log.storm, log.lastStorm]),
    }),
  );
}

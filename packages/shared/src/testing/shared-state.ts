import { readingOfBoat } from '../fixtures/boat';
import { pack, unpack } from '../packing';
import { hashOf, type Simulation } from '../world/world';

/**
 * Returns all that every machine should agree on, including what the hash leaves out: the ledgers, the boats,
 * the gauges and the machines.
 */
export function sharedState(world: Simulation): unknown {
  const { tick, settings, storm, ledger, sandLedger, fixtures, states } = world;
  return unpack(
    pack({
      hash: hashOf(world),
      ...{ tick, settings, storm, ledger, sandLedger },
      fixtures: [...fixtures],
      boats: [...states.of('boat')].map(([id, boat]) => [id, readingOfBoat(boat)]),
      wheels: [...states.of('wheel')].map(([id, wheel]) => [id, wheel.samples]),
      flows: [...states.of('pump'), ...states.of('valve')].map(([id, { sample }]) => [id, sample]),
      gauges: [...states.of('gauge')].map(([id, gauge]) => [id, gauge.recent, gauge.storm, gauge.lastStorm]),
    }),
  );
}

/** Makes the snapshots that restoring a checkpoint and copying a world start from. */
import { planDisplacement } from '../../edits/apply';
import { STATEFUL_KINDS } from '../../fixtures/states';
import { Draft } from '../../voxels/voxels';
import { findSpans } from '../../water/basins';
import { withKind } from '../../water/slots';
import { takeImage } from '../../world/image';
import { addToLedger } from '../../world/ledger';
import type { Simulation } from '../../world/world';
import type { StoredSnapshot, WorldCopy } from './journal';
import { recover, type Recovered } from './recovery';

export function freshSnapshot(copy: WorldCopy): StoredSnapshot {
  const { world, encoder } = recover(copy).timeline;
  return { seq: 0, image: takeImage(world, encoder), counters: [] };
}

/** Keeps the current counters and refusals. Otherwise an edit that is sent again would apply a second time. */
export function restoreSnapshot(
  current: WorldCopy,
  checkpoint: WorldCopy,
  what: 'all' | 'water',
): StoredSnapshot {
  const now = what === 'water' ? recover(current) : recoverIfAble(current);
  const { world, encoder, era } = recover(checkpoint).timeline;
  const keptLand = what === 'water' ? now?.timeline.world : undefined;
  if (keptLand) copyAllButWater(world, keptLand);
  const { snapshot, log } = current;
  return {
    seq: (log.at(-1) ?? snapshot).seq + 1,
    // If only the water is restored, edits that are still on their way fit the land as well as before.
    era: keptLand ? snapshot.era : Math.max(snapshot.era ?? 0, era) + 1,
    image: takeImage(world, encoder),
    history: (keptLand ?? world).history.stored(),
    ...(now?.applier.stored ?? { counters: snapshot.counters, refusals: snapshot.refusals }),
  };
}

/**
 * A restore must work for a world that fails to open. The counters of its last snapshot are good enough then, because
 * a page sends an edit from an earlier era only if its player says so.
 */
function recoverIfAble(copy: WorldCopy): Recovered | undefined {
  try {
    return recover(copy);
  } catch {
    return undefined;
  }
}

/**
 * Copies voxels, the fine bed, fixtures and settings from `source`, and keeps this world's water and boats. The new voxels displace
 * water, as an edit's do.
 */
function copyAllButWater(world: Simulation, source: Simulation): void {
  const { grid, voxels, basins } = world;
  const reshaped = new Set<number>();
  for (let tile = 0; tile < grid.tileCount; tile++) {
    for (const column of grid.columnsOf(tile)) {
      const spans = basins.chain(column).map((basin) => withKind(basins.shape[basin], 0));
      if (spans.join() !== findSpans(source.voxels, column).join()) reshaped.add(column);
    }
  }
  const outcome = planDisplacement(world, { draft: new Draft(source.voxels), reshaped });
  for (let i = 0; i < grid.tileCount * grid.layers; i++) voxels.replace(i, source.voxels.chunk(i));
  for (let tile = 0; tile < grid.tileCount; tile++) voxels.replaceBed(tile, source.voxels.bed(tile));
  world.reshape([...reshaped]);
  world.settle(outcome);

  const { header } = source;
  addToLedger(header.ledger, world.water.volume() - source.water.volume());
  for (const { spec } of STATEFUL_KINDS.filter(({ spec }) => spec.floats)) {
    const earlier = new Map<string, unknown>(world.header[spec.storedAs]);
    for (const entry of (header[spec.storedAs] ?? []) as [string, unknown][])
      entry[1] = earlier.get(entry[0]) ?? entry[1];
  }
  world.restore(header);
  world.updateKinds();
}

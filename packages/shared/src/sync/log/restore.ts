/** Makes the snapshots that restoring a checkpoint and copying a world start from. */
import { STATEFUL_KINDS } from '../../fixtures/states';
import { endedFloods, storeFloodsTask } from '../../flood/packed';
import { Refusal } from '../../refusal';
import { runToEnd } from '../../task';
import { displace } from '../../water/displace';
import { planChangedColumns } from '../../world/changed-columns';
import { takeImage } from '../../world/image';
import { addToLedger } from '../../world/ledger';
import type { Simulation } from '../../world/world';
import type { StoredSnapshot, WorldCopy } from './journal';
import { recover, type Recovered } from './recovery';

export function freshSnapshot(copy: WorldCopy): StoredSnapshot {
  const { world, encoder } = recover(copy).timeline;
  return { seq: 0, image: takeImage(world, encoder), counters: [] };
}

/**
 * Keeps the current counters and refusals. Otherwise an edit that is sent again would apply a second time. It keeps the
 * current floods too, so that the next storm can be compared with the last.
 */
export function restoreSnapshot(
  current: WorldCopy,
  checkpoint: WorldCopy,
  what: 'all' | 'water',
): StoredSnapshot {
  const now = what === 'water' ? recover(current) : recoverIfAble(current);
  const { world, encoder, era } = recover(checkpoint).timeline;
  const keptLand = what === 'water' ? now?.timeline.world : undefined;
  if (keptLand && (keptLand.challenge ?? world.challenge))
    throw new Refusal(
      'The water of a challenge cannot be restored alone. Press Retry, or restore everything.',
    );
  if (keptLand) copyAllButWater(world, keptLand);
  const { snapshot, log } = current;
  const floods = endedFloods(now?.floods.capture() ?? []);
  return {
    seq: (log.at(-1) ?? snapshot).seq + 1,
    // If only the water is restored, edits that are still on their way fit the land as well as before.
    era: keptLand ? snapshot.era : Math.max(snapshot.era ?? 0, era) + 1,
    image: takeImage(world, encoder),
    history: (keptLand ?? world).history.stored(),
    ...(floods.length > 0 && { floods: runToEnd(storeFloodsTask(floods)) }),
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
 * Copies voxels, the fine bed, sand, fixtures and settings from `source`, and keeps this world's water and boats. The
 * new ground displaces water, as an edit's does.
 */
function copyAllButWater(world: Simulation, source: Simulation): void {
  const { grid, voxels } = world;
  const { reshaped, levels } = planChangedColumns(world, source, displace);
  for (let i = 0; i < grid.tileCount * grid.layers; i++) voxels.replace(i, source.voxels.chunk(i));
  for (let tile = 0; tile < grid.tileCount; tile++) voxels.replaceBed(tile, source.voxels.bed(tile));
  world.reshape(reshaped);
  world.settle({ levels, gained: 0 });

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

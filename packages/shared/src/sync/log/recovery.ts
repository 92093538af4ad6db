import { FloodHistory } from '../../flood/history';
import { runToEnd, type Task } from '../../task';
import { openImageTask } from '../../world/image';
import { Timeline } from '../authority/timeline';
import type { WorldCopy } from './journal';
import { type ApplyResult, LogApplier } from './log-applier';

export interface Recovered {
  timeline: Timeline;
  applier: LogApplier;
  floods: FloodHistory;
}

/** Opens the snapshot and replays the log, up to the last stored edit. */
export function* recoverTask({ snapshot, log, epoch = 0 }: WorldCopy & { epoch?: number }): Task<Recovered> {
  const { world, encoder } = yield* openImageTask(snapshot.image);
  if (snapshot.history) world.history.load(snapshot.history);
  const applier = new LogApplier(world, snapshot);
  const floods = yield* FloodHistory.openTask(world, snapshot.floods);
  function* noteResult(result: ApplyResult): Task<void> {
    if ('command' in result) yield* floods.noteCommandTask(result.command);
  }
  for (const entry of log) {
    // Sleeping water takes any number of steps at no cost. Under other rules, a challenge's run may end before it did.
    while (world.tick < entry.tick && !world.isHeld)
      yield* floods.stepTask(world.isAtRest() ? entry.tick - world.tick : 1);
    for (const refusal of entry.refused ?? []) applier.refusals.record(...refusal);
    yield* applier.applyTask(entry, noteResult);
  }
  const seq = log.at(-1)?.seq ?? snapshot.seq;
  return {
    timeline: new Timeline(world, encoder, epoch, snapshot.era ?? 0, seq, snapshot.lastRestore),
    applier,
    floods,
  };
}

/** Returns a world as its players last had it, and finishes any sliced edit that was under way. */
export function recover(copy: WorldCopy): Recovered {
  const recovered = runToEnd(recoverTask(copy));
  const { applier } = recovered;
  while (applier.slicedEdits.size > 0) applier.apply({ edits: [], resumed: [...applier.slicedEdits.keys()] });
  return recovered;
}

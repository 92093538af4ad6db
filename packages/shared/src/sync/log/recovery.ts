import { applyCommandTask } from '../../edits/apply';
import { FloodHistory } from '../../flood/history';
import { Refusal } from '../../refusal';
import { runToEnd, type Task } from '../../task';
import { openImageTask } from '../../world/image';
import { Timeline } from '../authority/timeline';
import type { LogEntry, WorldCopy } from './journal';
import { type ApplyResult, LogApplier } from './log-applier';
import { replayBudgetOf, WorkMeter } from './work';

export interface Recovered {
  timeline: Timeline;
  applier: LogApplier;
  floods: FloodHistory;
  /** The work so far, that of the replay included. */
  meter: WorkMeter;
}

/**
 * Opens the snapshot and replays the log, up to the last stored edit. If the steps between the edits would take too long
 * they are left out, as though the world had been paused, and what they did to the land is read from the log. That
 * choice follows from the stored data alone, so every reader gets the same world.
 */
export function* recoverTask({ snapshot, log, epoch = 0 }: WorldCopy & { epoch?: number }): Task<Recovered> {
  const { world, encoder } = yield* openImageTask(snapshot.image);
  if (snapshot.history) world.history.load(snapshot.history);
  const applier = new LogApplier(world, snapshot);
  const floods = yield* FloodHistory.openTask(world, snapshot.floods);
  const meter = new WorkMeter(world, snapshot.work);
  const isWithinBudget = (log.at(-1)?.work ?? 0) - meter.all <= replayBudgetOf(world);
  const lastToStepTo = isWithinBudget ? log.length - 1 : log.findLastIndex(needsEveryStep);

  function* stepTo({ tick }: LogEntry): Task<void> {
    // Under other rules, a challenge's run may end before it did.
    while (world.tick < tick && !world.isHeld) {
      meter.noteStep();
      // Sleeping water takes any number of steps at no cost.
      yield* floods.stepTask(world.isAtRest() ? tick - world.tick : 1);
    }
  }

  function* skipTo({ effects = [], suspects }: LogEntry): Task<void> {
    for (const [seq, command] of effects) {
      if (seq <= snapshot.seq) continue;
      try {
        yield* applyCommandTask(world, command);
      } catch (error) {
        // The sand may lie elsewhere than it did, and leave a gate no room to lift it.
        if (!(error instanceof Refusal)) throw error;
      }
      meter.noteCommand(command);
    }
    if (suspects) world.suspects = [...suspects];
  }

  function* noteResult(result: ApplyResult): Task<void> {
    meter.noteResult(result);
    if ('command' in result) yield* floods.noteCommandTask(result.command);
  }

  for (const [i, entry] of log.entries()) {
    yield* i <= lastToStepTo || world.challenge ? stepTo(entry) : skipTo(entry);
    meter.all = entry.work ?? meter.all;
    for (const refusal of entry.refused ?? []) applier.refusals.record(...refusal);
    yield* applier.applyTask(entry, noteResult);
  }
  const seq = log.at(-1)?.seq ?? snapshot.seq;
  return {
    timeline: new Timeline(world, encoder, epoch, snapshot.era ?? 0, seq, snapshot.lastRestore),
    applier,
    floods,
    meter,
  };
}

/** A challenge starts from the water as it is, and an entry of format 1 does not say what the steps before it did. */
function needsEveryStep({ work, edits }: LogEntry): boolean {
  return work === undefined || edits.some(({ command }) => command.tool === 'setChallenge');
}

/** Returns a world as its players last had it, and finishes any sliced edit that was under way. */
export function recover(copy: WorldCopy): Recovered {
  const recovered = runToEnd(recoverTask(copy));
  const { applier } = recovered;
  while (applier.slicedEdits.size > 0) applier.apply({ edits: [], resumed: [...applier.slicedEdits.keys()] });
  return recovered;
}

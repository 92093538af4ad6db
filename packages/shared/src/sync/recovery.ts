import { atOnce, type Toil } from '../toil';
import { openingImage } from '../world/image';
import { Clerk } from './clerk';
import type { WorldCopy } from './journal';
import { Timeline } from './timeline';

export interface Recovered {
  timeline: Timeline;
  clerk: Clerk;
}

/** Opens the snapshot and replays the log, up to the last stored edit. */
export function* recovering({ snapshot, log, epoch = 0 }: WorldCopy & { epoch?: number }): Toil<Recovered> {
  const { world, encoder } = yield* openingImage(snapshot.image);
  if (snapshot.history) world.history.load(snapshot.history);
  const clerk = new Clerk(world, snapshot);
  for (const entry of log) {
    // Sleeping water takes any number of steps at no cost.
    while (world.tick < entry.tick) yield world.step(world.isAtRest() ? entry.tick - world.tick : 1);
    for (const refusal of entry.refused ?? []) clerk.refusals.note(...refusal);
    yield void clerk.carryOut(entry);
  }
  const seq = log.at(-1)?.seq ?? snapshot.seq;
  return {
    timeline: new Timeline(world, encoder, epoch, snapshot.era ?? 0, seq, snapshot.lastRestore),
    clerk,
  };
}

/** A world as its players last had it, with any large edit that was under way finished. */
export function recover(copy: WorldCopy): Recovered {
  const recovered = atOnce(recovering(copy));
  const { clerk } = recovered;
  while (clerk.chores.size > 0) clerk.carryOut({ edits: [], resumed: [...clerk.chores.keys()] });
  return recovered;
}

import { type Command, mayBeSliced, rightFor, specOfCommand } from '../../edits/command';
import { type DryRun, dryRun } from '../../edits/dry-run';
import { LIMITS } from '../../limits';
import type { Simulation } from '../../world/world';
import type { LoggedEdit } from '../log/journal';
import { authorOf, type LogApplier } from '../log/log-applier';
import { whyDenied } from '../protocol/access';
import type { PlayerRateLimits } from './rate-limits';
import type { ReplayLimiter } from './replay-limiter';
import type { Seat } from './seat';

/** An edit that costs at most this many voxels never waits for the room's large edits. */
const SMALL_EDIT_VOXELS = 32 * 1024;

/** Returns whether this frame has room for a player's command, and charges the player for it if so. */
type TryAdmit = (player: string, command: Command) => boolean;

/** The work of one frame: the senders whose sliced edits advance, and the new edits. */
export interface Batch {
  resumed: string[];
  edits: LoggedEdit[];
}

/** Chooses the work of each frame, so that every player gets a turn and none holds up the others. */
export class EditScheduler {
  private turn = 0;
  /** The dry run of each waiting edit that may be sliced, with the step that the run has reached. */
  private readonly dryRuns = new WeakMap<LoggedEdit, [DryRun, ReturnType<DryRun['next']>]>();

  constructor(
    private readonly world: Simulation,
    private readonly applier: LogApplier,
    private readonly rateLimits: PlayerRateLimits,
    private readonly replayLimiter: ReplayLimiter,
  ) {}

  /** Whether a sliced edit is under way for which the water must stand still. */
  get holdsWater(): boolean {
    return [...this.applier.slicedEdits.values()].some(
      ([{ command }]) => specOfCommand(command).slicing?.holdsWater,
    );
  }

  take(seats: ReadonlyMap<string, Seat>, nowMs: number): Batch {
    const { world, applier } = this;
    const batch: Batch = { resumed: [], edits: [] };
    let largeEditsCost = 0;
    const tryAdmit = (player: string, command: Command): boolean => {
      const cost = Math.min(
        specOfCommand(command).cost(world, command),
        mayBeSliced(world, command) ? LIMITS.voxelsAtOnce : Infinity,
      );
      const { edits, voxels } = this.rateLimits.of(player);
      if (cost > SMALL_EDIT_VOXELS && largeEditsCost > 0 && largeEditsCost + cost > LIMITS.voxelsAtOnce)
        return false;
      if (edits.available(nowMs) <= 0 || voxels.available(nowMs) <= 0) return false;
      if (!this.replayLimiter.admits(command)) return false;
      edits.spend(1);
      voxels.spend(cost);
      if (cost > SMALL_EDIT_VOXELS) largeEditsCost += cost;
      return true;
    };

    const senders = [...applier.slicedEdits.keys()];
    for (const { guest, waiting } of seats.values())
      if (waiting.length > 0 && !applier.slicedEdits.has(guest.sender)) senders.push(guest.sender);
    const share = Math.max(1, Math.floor(LIMITS.editsPerFrame / senders.length));
    const first = this.turn++ % Math.max(1, senders.length);
    for (const sender of [...senders.slice(first), ...senders.slice(0, first)]) {
      const [slicedEdit, seat] = [applier.slicedEdits.get(sender), seats.get(sender)];
      if (slicedEdit) {
        if (tryAdmit(slicedEdit[0].player, slicedEdit[1][0])) batch.resumed.push(sender);
      } else if (seat) batch.edits.push(...this.takeFrom(seat, share, tryAdmit));
    }
    return batch;
  }

  private takeFrom(seat: Seat, share: number, tryAdmit: TryAdmit): LoggedEdit[] {
    const { counters, refusals } = this.applier;
    const { sender, player } = seat.guest;
    const taken: LoggedEdit[] = [];
    for (let edit; taken.length < share && (edit = seat.waiting.at(0)); seat.waiting.shift()) {
      const { counter, command } = edit;
      const earlier = refusals.reasonFor(sender, counter);
      if (earlier === undefined && counter <= (taken.at(-1)?.counter ?? counters.of(sender))) continue;
      const reason = earlier ?? whyDenied(rightFor(command), seat.permissions);
      if (reason !== null) {
        seat.refuseUnlogged(counter, reason);
        continue;
      }
      if (mayBeSliced(this.world, command)) {
        // Such an edit goes alone: its dry run must see the edits before it, and those after it must wait for its slices.
        const step = taken.length === 0 ? this.advanceDryRun(edit, tryAdmit) : null;
        if (!step?.done || (step.value === null && !tryAdmit(player, command))) break;
        if (step.value === null) taken.push(edit);
        else seat.refuseUnlogged(counter, step.value);
        seat.waiting.shift();
        break;
      }
      if (!tryAdmit(player, command)) break;
      taken.push(edit);
    }
    return taken;
  }

  /** Tries one more slice, if this frame has room for it. */
  private advanceDryRun(edit: LoggedEdit, tryAdmit: TryAdmit): ReturnType<DryRun['next']> {
    const known = this.dryRuns.get(edit);
    const run = known?.[0] ?? dryRun(this.world, edit.command, authorOf(edit));
    let step = known?.[1] ?? run.next();
    if (!step.done && tryAdmit(edit.player, step.value)) step = run.next();
    this.dryRuns.set(edit, [run, step]);
    return step;
  }
}

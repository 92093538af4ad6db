import { type Command, mayBeSliced, rightFor, specOfCommand } from '../../edits/command';
import { type DryRun, dryRun } from '../../edits/dry-run';
import { LIMITS } from '../../limits';
import type { Simulation } from '../../world/world';
import type { LoggedEdit } from '../log/journal';
import { authorOf, type LogApplier } from '../log/log-applier';
import { whyDenied } from '../protocol/access';
import type { PlayerRateLimits } from './rate-limits';
import type { Seat } from './seat';

/** A dab this light never waits for the room's heavy work. */
const LIGHT = 32 * 1024;

/** Whether this frame has room for a command of a player's. If it has, the command is charged for. */
type Admits = (player: string, command: Command) => boolean;

export interface Batch {
  resumed: string[];
  edits: LoggedEdit[];
}

/** Chooses the work of each frame, so that every player gets a turn and none holds up the others. */
export class EditScheduler {
  private turn = 0;
  /** For each waiting edit that may be sliced: its dry run, and the step that this has come to. */
  private readonly dryRuns = new WeakMap<LoggedEdit, [DryRun, ReturnType<DryRun['next']>]>();

  constructor(
    private readonly world: Simulation,
    private readonly applier: LogApplier,
    private readonly rateLimits: PlayerRateLimits,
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
    let heavy = 0;
    const admits = (player: string, command: Command): boolean => {
      const weight = Math.min(
        specOfCommand(command).cost(world, command),
        mayBeSliced(world, command) ? LIMITS.voxelsAtOnce : Infinity,
      );
      const { edits, voxels } = this.rateLimits.of(player);
      if (weight > LIGHT && heavy > 0 && heavy + weight > LIMITS.voxelsAtOnce) return false;
      if (edits.available(nowMs) <= 0 || voxels.available(nowMs) <= 0) return false;
      edits.spend(1);
      voxels.spend(weight);
      if (weight > LIGHT) heavy += weight;
      return true;
    };

    const senders = [...new Set([...seats.keys(), ...applier.slicedEdits.keys()])];
    const first = this.turn++ % Math.max(1, senders.length);
    for (const sender of [...senders.slice(first), ...senders.slice(0, first)]) {
      const [slicedEdit, seat] = [applier.slicedEdits.get(sender), seats.get(sender)];
      if (slicedEdit) {
        if (admits(slicedEdit[0].player, slicedEdit[1][0])) batch.resumed.push(sender);
      } else if (seat) batch.edits.push(...this.takeFrom(seat, admits));
    }
    return batch;
  }

  private takeFrom(seat: Seat, admits: Admits): LoggedEdit[] {
    const { counters, refusals } = this.applier;
    const { sender, player } = seat.guest;
    const taken: LoggedEdit[] = [];
    for (let edit; (edit = seat.waiting.at(0)); seat.waiting.shift()) {
      const { counter, command } = edit;
      const earlier = refusals.reasonFor(sender, counter);
      if (earlier === undefined && counter <= (taken.at(-1)?.counter ?? counters.of(sender))) continue;
      const reason = earlier ?? whyDenied(rightFor(command), seat.permissions);
      if (reason !== null) {
        seat.refuseUnlogged(counter, reason);
        continue;
      }
      if (mayBeSliced(this.world, command)) {
        // It goes alone: its dry run must see the edits before it, and those after it must wait for its slices.
        const step = taken.length === 0 ? this.advanceDryRun(edit, admits) : null;
        if (!step?.done || (step.value === null && !admits(player, command))) break;
        if (step.value === null) taken.push(edit);
        else seat.refuseUnlogged(counter, step.value);
        seat.waiting.shift();
        break;
      }
      if (!admits(player, command)) break;
      taken.push(edit);
    }
    return taken;
  }

  /** Tries one more slice, if this frame has room for it. */
  private advanceDryRun(edit: LoggedEdit, admits: Admits): ReturnType<DryRun['next']> {
    const known = this.dryRuns.get(edit);
    const run = known?.[0] ?? dryRun(this.world, edit.command, authorOf(edit));
    let step = known?.[1] ?? run.next();
    if (!step.done && admits(edit.player, step.value)) step = run.next();
    this.dryRuns.set(edit, [run, step]);
    return step;
  }
}

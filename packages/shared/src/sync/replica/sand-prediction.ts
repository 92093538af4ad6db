import { type Command, isSandCommand, specOfCommand } from '../../edits/command';
import { BasinDraft } from '../../edits/displacement/basin-draft';
import { SAND_TICKS } from '../../sand/step/constants';
import type { World } from '../../world/world';
import type { Outbox } from './outbox';

/**
 * The sand as its player should see it: the world's, with their unanswered edits applied to it. It is never written
 * to the world, so a page may make it from sand that trails the truth.
 */
export class SandPrediction {
  private last: { draft: BasinDraft; applied: Command[]; tick: number; landVersion: number } | null = null;

  constructor(
    private readonly world: World,
    private readonly outbox: Pick<Outbox, 'commands'>,
  ) {}

  get isEmpty(): boolean {
    return !this.outbox.commands.some(isSandCommand);
  }

  /** While the world stands still, as it does with the connection down, each waiting edit is worked out only once. */
  get draft(): BasinDraft {
    const { basins, water, voxels, tick } = this.world;
    const waiting = this.outbox.commands.filter(isSandCommand);
    let { last } = this;
    if (
      !last?.applied.length ||
      last.applied.some((command, i) => command !== waiting[i]) ||
      Math.abs(tick - last.tick) >= SAND_TICKS ||
      last.landVersion !== voxels.versions.latest
    ) {
      const draft = new BasinDraft(basins, water.sand);
      last = this.last = { draft, applied: [], tick, landVersion: voxels.versions.latest };
    }
    for (const command of waiting.slice(last.applied.length))
      specOfCommand(command).apply.moveSand?.(last.draft, command);
    last.applied = waiting;
    return last.draft;
  }
}

import type { VoxelEdit } from '@spillway/shared/edits/command';
import { countStampPieces, stampCommands } from '@spillway/shared/edits/commands/stamp';
import type { Vec3 } from '@spillway/shared/vector';
import type { Model } from '@spillway/shared/voxels/model';
import type { Aim, ToolContext } from './tool';

export interface PasteContext extends Pick<ToolContext, 'game' | 'voxels' | 'beginStroke'> {
  /** Tells the player if an edit will not get the colours that it asks for. */
  checkColors(edit: VoxelEdit): void;
}

/** A stamp with more pieces than this shows its progress, and can be cancelled. */
const MAX_PIECES_IN_FLIGHT = 12;

/** A larger load is previewed only as a box, because it would have to be meshed at every move of the pointer. */
export const MAX_PREVIEWED_CELLS = 400_000;

/**
 * Returns where a load goes: against the face that is aimed at, upright on the ground, and inside the world if it fits.
 */
export function restingOn({ air, normal }: Pick<Aim, 'air' | 'normal'>, size: Vec3, worldSize: Vec3): Vec3 {
  const [x, y, z] = air.map((value, axis) => {
    const behind =
      normal[axis] > 0 ? 0 : normal[axis] < 0 ? size[axis] - 1 : axis === 1 ? 0 : size[axis] >> 1;
    const room = worldSize[axis] - size[axis];
    return room < 0 ? (axis === 1 ? 0 : value - behind) : Math.max(0, Math.min(value - behind, room));
  });
  return [x, y, z];
}

/** Sends a model in pieces, as one stroke. If a piece is refused or the paste is cancelled, all of it is taken back. */
export class Paste {
  /** Whether the paste takes several round trips. If not, all its pieces are sent at once. */
  readonly isLong: boolean;
  /** Resolves to whether every piece was stored. */
  readonly stored: Promise<boolean>;
  private readonly stroke: number;
  private isCancelled = false;

  constructor(
    private readonly tools: PasteContext,
    model: Model,
    at: Vec3,
  ) {
    const total = countStampPieces(model, at, tools.voxels.grid);
    this.isLong = total > MAX_PIECES_IN_FLIGHT;
    this.stroke = tools.beginStroke();
    this.stored = this.send(model, at, total);
  }

  cancel(): void {
    if (!this.isCancelled) void this.tools.game.send({ tool: 'cancel' }, this.stroke);
    this.isCancelled = true;
  }

  private async send(model: Model, at: Vec3, total: number): Promise<boolean> {
    const { game, voxels } = this.tools;
    const sent: Promise<void>[] = [];
    for (const piece of stampCommands(model, at, voxels.grid)) {
      if (sent.length >= MAX_PIECES_IN_FLIGHT) {
        game.status.task.value = { text: 'Placing', fraction: (sent.length - MAX_PIECES_IN_FLIGHT) / total };
        await sent[sent.length - MAX_PIECES_IN_FLIGHT];
      }
      if (this.isCancelled) break;
      this.tools.checkColors(piece);
      sent.push(game.send(piece, this.stroke).then((isStored) => (isStored ? undefined : this.cancel())));
    }
    await Promise.all(sent);
    if (this.isLong) game.status.task.value = null;
    return !this.isCancelled;
  }
}

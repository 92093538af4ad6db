import { type ReadonlySignal, signal } from '@preact/signals';
import { costOfMove, type MoveEdit, planMove } from '@spillway/shared/edits/commands/move';
import { pickUp, type Placed, placedByStamp, setDown } from '@spillway/shared/edits/commands/picking-up';
import { boundsOfStamp, stampCommands, writeCells } from '@spillway/shared/edits/commands/stamp';
import type { EditContext } from '@spillway/shared/edits/history/targets';
import { enclose } from '@spillway/shared/edits/shapes/shapes';
import { LIMITS } from '@spillway/shared/limits';
import { Refusal } from '@spillway/shared/refusal';
import type { Prediction } from '@spillway/shared/sync/replica/prediction';
import { add, type Box, sizeOfBox, type Vec3 } from '@spillway/shared/vector';
import { AIR } from '@spillway/shared/voxels/chunk';
import {
  combine,
  cutModel,
  type Model,
  type Orientation,
  orientedSize,
  orientModel,
} from '@spillway/shared/voxels/model';
import { VoxelWriter } from '@spillway/shared/voxels/voxel-writer';
import { Draft, voxelAt, type VoxelSource } from '@spillway/shared/voxels/voxels';
import { formatSize } from '../text/sizes';
import { count } from '../text/wording';
import { cellOnFacePlane } from './brushes';
import { MAX_PREVIEWED_CELLS, Paste, type PasteContext, restingOn } from './paste';
import type { Aim, Gesture, Preview } from './tool';

export interface SelectionContext extends PasteContext {
  readonly prediction: Prediction;
  readonly size: Vec3;
  readonly toolName: ReadonlySignal<string>;
  choose(name: 'select'): void;
}

/** The voxels that the pointer carries: a model to paste, or a selection to move. */
type Load =
  | { kind: 'paste'; model: Model }
  /** The voxels stay in their box until they are set down. The pointer aims at the world `without` them. */
  | { kind: 'move'; move: MoveEdit; box: Box; without: VoxelSource };

/** The Select tool's state: the selected box, the clipboard, and the load that the pointer carries. */
export class Selection {
  readonly box = signal<Box | null>(null);
  readonly load = signal<Load | null>(null);
  readonly clipboard = signal<Model | null>(null);
  /** A long paste that is still being sent. */
  readonly pasting = signal<Paste | null>(null);

  /**
   * Which voxels were set down in a box. The key is the box object, so an entry lasts while that box is selected or
   * carried.
   */
  private readonly placedIn = new WeakMap<Box, Placed>();

  constructor(private readonly tools: SelectionContext) {}

  /** Whether there is something that `cancel` would stop. */
  get isBusy(): boolean {
    return this.load.value !== null || this.pasting.value !== null;
  }

  /** Whether the load is larger than the world. */
  get willBeCut(): boolean {
    const load = this.load.value;
    return load?.kind === 'paste' && load.model.size.some((length, axis) => length > this.tools.size[axis]);
  }

  /** The world without the voxels that are being moved, or undefined if none are. */
  get aimedAt(): VoxelSource | undefined {
    const load = this.load.value;
    return load?.kind === 'move' ? load.without : undefined;
  }

  hover(aim: Aim): Preview {
    const load = this.load.value;
    if (!load) return { outlines: [{ sphere: cornerOf(aim), radius: 0 }] };
    const size = sizeOf(load);
    const at = restingOn(aim, size, this.tools.size);
    const outlines = [{ box: boundsOfStamp({ at, size }), frame: true }];
    if (size[0] * size[1] * size[2] > MAX_PREVIEWED_CELLS) return { outlines };
    if (load.kind === 'move') return { outlines, edits: [{ ...load.move, to: at }] };
    return { outlines, edits: [...stampCommands(load.model, at, this.tools.voxels.grid)] };
  }

  press(first: Aim): Gesture {
    const load = this.load.value;
    let latest = first;
    const move = (aim: Aim | null): void => void (latest = aim ?? latest);
    if (load) {
      const end = (): void => this.putDown(load, restingOn(latest, sizeOf(load), this.tools.size));
      return { move, preview: () => this.hover(latest), end };
    }
    this.box.value = null;
    const from = cornerOf(first);
    let to = from;
    const box = (): Box | null => extendToTop(this.tools.voxels, enclose([from, to]));
    return {
      // The far corner is usually hidden behind what is being selected, so it is found at the height of the first
      // corner.
      move: (_, ray) =>
        (to = cellOnFacePlane({ air: from, normal: [0, 1, 0] }, from, ray, this.tools.size) ?? to),
      preview: () => {
        const taken = box();
        if (!taken) return {};
        const caption = formatSize(sizeOfBox(taken), this.tools.game.units);
        return { outlines: [{ box: taken, frame: true }], caption };
      },
      end: () => (this.box.value = box()),
    };
  }

  copy(): void {
    const model = this.toModel();
    if (!model) return;
    this.clipboard.value = model;
    const solid = model.cells.reduce((sum, cell) => sum + Number(cell !== AIR), 0);
    this.notify(`Copied ${count(solid, 'voxel')}. Paste puts them under the pointer.`);
  }

  /** A copy of the selected voxels. Null if there are none, which the player is told if there is a box. */
  toModel(): Model | null {
    const box = this.box.value;
    if (!box) return null;
    const { voxels, palette } = this.context;
    const model = cutModel(voxels, palette, box);
    if (model.cells.some((cell) => cell !== AIR)) return model;
    this.notify('There are no voxels in that selection.');
    return null;
  }

  erase(): void {
    const box = this.box.value;
    if (box) void this.tools.game.send({ tool: 'remove', shape: { box } }, this.tools.beginStroke());
  }

  /** Puts a model under the pointer, to be pasted. */
  carry(model: Model | null): void {
    if (!model) return;
    if (model.cells.every((cell) => cell === AIR)) return this.notify('That model has no voxels to place.');
    this.tools.choose('select');
    if (this.tools.toolName.value !== 'select') return;
    this.box.value = null;
    this.load.value = { kind: 'paste', model };
  }

  /** Puts the selected voxels under the pointer, to be moved. */
  move(): void {
    this.withSelected((move, box) => {
      const { voxels, palette } = this.context;
      const { taken, uncovered } = planMove(voxels, palette, move);
      const without = new Draft(this.tools.voxels.freeze());
      writeCells(new VoxelWriter(without), move.at, taken, (i) => uncovered[i]);
      this.box.value = null;
      this.load.value = { kind: 'move', move, box, without };
    });
  }

  /** Turns or flips the load. With no load, it turns or flips the selected voxels in place. */
  transform(change: Orientation): void {
    const load = this.load.value;
    if (load?.kind === 'paste') this.load.value = { ...load, model: orientModel(load.model, change) };
    else if (load)
      this.load.value = {
        ...load,
        move: { ...load.move, orientation: combine(load.move.orientation, change) },
      };
    else
      this.withSelected((move, box) =>
        this.send({ ...move, orientation: change, to: centred(move, change) }, box),
      );
  }

  /** Puts back the load. With no load, it cancels a paste that is being sent and clears the selection. */
  cancel(): void {
    const load = this.load.value;
    if (!load) this.pasting.value?.cancel();
    this.box.value = load?.kind === 'move' ? load.box : null;
    this.load.value = null;
  }

  /** Clears the selection and the load. A paste that is being sent continues. */
  forget(): void {
    this.box.value = this.load.value = null;
  }

  private get context(): EditContext {
    return this.tools.prediction.context;
  }

  private notify(text: string): void {
    this.tools.game.status.notify(text);
  }

  /** Runs an action that may be refused, and tells the player if it is. */
  private attempt(action: () => void): void {
    try {
      action();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.notify(error.message);
    }
  }

  private withSelected(action: (move: MoveEdit, box: Box) => void): void {
    const box = this.box.value;
    if (box)
      this.attempt(() => action(pickUp(this.context, box[0], sizeOfBox(box), this.placedIn.get(box)), box));
  }

  private putDown(load: Load, at: Vec3): void {
    if (load.kind === 'paste') return void this.paste(load.model, at);
    this.attempt(() => this.send({ ...load.move, to: at }, load.box));
  }

  /** Sends a move. The selection follows the voxels at once, and returns to the box `from` if the move is refused. */
  private send(move: MoveEdit, from: Box): void {
    const { command, placed } = setDown(this.context, move);
    const box = boundsOfStamp({ at: move.to, size: orientedSize(move.size, move.orientation) });
    this.placedIn.set(box, placed);
    this.load.value = null;
    this.box.value = box;
    void this.tools.game.send(command, this.tools.beginStroke()).then((isStored) => {
      if (!isStored && this.box.value === box) this.box.value = this.placedIn.has(from) ? null : from;
    });
  }

  private async paste(model: Model, at: Vec3): Promise<void> {
    const { tools } = this;
    const box = tools.voxels.grid.clip(boundsOfStamp({ at, size: model.size }));
    if (box && !this.willBeCut && costOfMove(model.size) <= LIMITS.moveVoxels)
      this.placedIn.set(box, placedByStamp(this.context, model, at));
    const paste = new Paste(tools, model, at);
    this.load.value = null;
    // Half a paste cannot be turned or moved, so a long one is selected only once it is all there.
    if (paste.isLong) this.pasting.value = paste;
    else this.box.value = box;

    const isStored = await paste.stored;
    if (!isStored && this.box.value === box) this.box.value = null;
    if (this.pasting.value !== paste) return;
    this.pasting.value = null;
    if (isStored && tools.toolName.value === 'select' && !this.load.value) this.box.value ??= box;
  }
}

function sizeOf(load: Load): Vec3 {
  return load.kind === 'paste' ? load.model.size : orientedSize(load.move.size, load.move.orientation);
}

/**
 * Returns the new corner of voxels that turn in place. It rounds toward zero, so that four turns end where they began.
 */
function centred({ at, size }: MoveEdit, orientation: Orientation): Vec3 {
  const [x, , z] = orientedSize(size, orientation).map((length, axis) =>
    Math.trunc((size[axis] - length) / 2),
  );
  return add(at, [x, 0, z]);
}

/**
 * Returns a corner for a selection. On the ground it is the cell above, so that a building is selected without the
 * ground.
 */
function cornerOf({ voxel, air, normal }: Aim): Vec3 {
  return normal[1] > 0 ? air : voxel;
}

/**
 * Extends a box upward to hold every voxel within its footprint. A box with nothing in it becomes the layer beneath.
 */
function extendToTop(voxels: VoxelSource, box: Box): Box | null {
  const [low, high] = box;
  let top = low[1] - 1;
  for (let z = low[2]; z <= high[2]; z++) {
    for (let x = low[0]; x <= high[0]; x++) {
      for (let y = voxels.grid.size[1] - 1; y > top; y--) if (voxelAt(voxels, x, y, z) !== AIR) top = y;
    }
  }
  return voxels.grid.clip([
    [low[0], Math.min(low[1], top), low[2]],
    [high[0], top, high[2]],
  ]);
}

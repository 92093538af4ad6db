import { signal } from '@preact/signals';
import type { VoxelEdit } from '@spillway/shared/edits/command';
import { sculpt } from '@spillway/shared/edits/sculpt';
import { enclose } from '@spillway/shared/edits/shapes';
import { boundsOfStamp, countStampPieces, stampCommands } from '@spillway/shared/edits/stamps';
import { add, type Box, type Vec3 } from '@spillway/shared/vector';
import { AIR } from '@spillway/shared/voxels/chunk';
import { cutModel, type Model } from '@spillway/shared/voxels/model';
import { Palette } from '@spillway/shared/voxels/palette';
import { Draft, voxelAt, type VoxelSource } from '@spillway/shared/voxels/voxels';
import { freeze } from '../input/pick';
import type { Hands } from './hands';
import type { Aim, Gesture, Preview } from './tool';

/** A larger model is previewed by its box alone, as it would have to be meshed at every move of the pointer. */
const PREVIEWED_CELLS = 400_000;
/** Pieces of a stamp on their way at once. */
const PIECES_AT_ONCE = 12;

/** A model that follows the pointer. One that is being moved stays where it was until it is put down. */
interface Load {
  model: Model;
  source?: { box: Box; without: VoxelSource };
}

/** A box of the world, the clipboard, and what is being carried. */
export class Selection {
  readonly box = signal<Box | null>(null);
  readonly load = signal<Load | null>(null);
  readonly clipboard = signal<Model | null>(null);

  constructor(private readonly hands: Hands) {}

  hover(aim: Aim): Preview {
    const load = this.load.value;
    if (!load) return { outlines: [{ sphere: cornerOf(aim), radius: 0 }] };
    const { model, source } = load;
    const at = this.restingOn(aim, model.size);
    const { grid } = this.hands.voxels;
    const edits: VoxelEdit[] = source ? [{ tool: 'remove', shape: { box: source.box } }] : [];
    return {
      outlines: [{ box: boundsOfStamp({ at, size: model.size }), hollow: true }],
      edits: model.cells.length <= PREVIEWED_CELLS ? [...edits, ...stampCommands(model, at, grid)] : [],
    };
  }

  press(first: Aim): Gesture {
    const load = this.load.value;
    let latest = first;
    const move = (aim: Aim | null): void => void (latest = aim ?? latest);
    if (load) {
      const end = (): void => void this.putDown(load, this.restingOn(latest, load.model.size));
      return { move, preview: () => this.hover(latest), end };
    }
    this.box.value = null;
    const box = (): Box | null =>
      withAllOnIt(this.hands.voxels, enclose([cornerOf(first), cornerOf(latest)]));
    return {
      move,
      preview: () => ({ outlines: [box()].flatMap((each) => (each ? [{ box: each, hollow: true }] : [])) }),
      end: () => (this.box.value = box()),
    };
  }

  copy(): void {
    this.clipboard.value = this.cut() ?? this.clipboard.value;
  }

  erase(): void {
    const box = this.box.value;
    if (box && !this.load.value)
      void this.hands.game.send({ tool: 'remove', shape: { box } }, this.hands.beginStroke());
  }

  carry(model: Model | null, source?: Load['source']): void {
    if (!model) return;
    this.hands.choose('select');
    this.box.value = null;
    this.load.value = { model, source };
  }

  move(): void {
    const box = this.box.value;
    if (!box) return;
    const without = new Draft(freeze(this.hands.voxels));
    sculpt(without, new Palette(), { tool: 'remove', shape: { box } });
    this.carry(this.cut(), { box, without });
  }

  /** Turns or flips what is carried; or else what is selected, where it stands. */
  transform(change: (model: Model) => Model): void {
    const [load, box, model] = [this.load.value, this.box.value, this.cut()];
    if (load) this.load.value = { ...load, model: change(load.model) };
    if (load || !box || !model) return;
    const changed = change(model);
    // Toward zero, so that four turns end where they began.
    const [x, , z] = model.size.map((length, axis) => Math.trunc((length - changed.size[axis]) / 2));
    void this.putDown({ model: changed, source: { box } }, add(box[0], [x, 0, z]));
  }

  clear(): void {
    this.box.value = this.load.value?.source?.box ?? null;
    this.load.value = null;
  }

  private cut(): Model | null {
    const [box, prediction] = [this.box.value, this.hands.game.view?.prediction];
    return box && prediction ? cutModel(prediction, prediction.palette, box) : null;
  }

  /** Against the face that is aimed at, upright on the ground, and inside the world if it fits. */
  private restingOn({ air, normal }: Aim, size: Vec3): Vec3 {
    const [x, y, z] = air.map((value, axis) => {
      const behind =
        normal[axis] > 0 ? 0 : normal[axis] < 0 ? size[axis] - 1 : axis === 1 ? 0 : size[axis] >> 1;
      const room = this.hands.size[axis] - size[axis];
      return room < 0 ? (axis === 1 ? 0 : value - behind) : Math.max(0, Math.min(value - behind, room));
    });
    return [x, y, z];
  }

  private async putDown({ model, source }: { model: Model; source?: { box: Box } }, at: Vec3): Promise<void> {
    const { game, voxels } = this.hands;
    const [stroke, bounds] = [this.hands.beginStroke(), boundsOfStamp({ at, size: model.size })];
    const inside = voxels.grid.clip(bounds);
    if (String(inside) !== String(bounds)) {
      game.status.notify(
        `It reaches outside the world, so it was ${source ? 'left where it was' : 'cut off there'}.`,
      );
      if (source) return;
    }
    this.load.value = null;
    this.box.value = inside;
    const total = countStampPieces(model, at, voxels.grid);
    const sent = source ? [game.send({ tool: 'remove', shape: { box: source.box } }, stroke)] : [];
    for (const piece of stampCommands(model, at, voxels.grid)) {
      if (sent.push(game.send(piece, stroke)) <= PIECES_AT_ONCE) continue;
      game.status.task.value = { text: 'Placing', share: (sent.length - PIECES_AT_ONCE) / total };
      await sent[sent.length - PIECES_AT_ONCE];
    }
    await sent.at(-1);
    if (sent.length > PIECES_AT_ONCE) game.status.task.value = null;
  }
}

/** On the ground a selection starts above it, so that a house comes without its lawn. */
function cornerOf({ voxel, air, normal }: Aim): Vec3 {
  return normal[1] > 0 ? air : voxel;
}

/** A box raised to hold all that stands within its outline. With nothing in it, it takes the layer beneath. */
function withAllOnIt(voxels: VoxelSource, box: Box): Box | null {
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

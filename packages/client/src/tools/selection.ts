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
import { onFace } from './brushes';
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

interface Placed {
  model: Model;
  source?: { box: Box };
  box: Box | null;
  stroke: number;
}

/** A box of the world, the clipboard, and what is being carried. */
export class Selection {
  readonly box = signal<Box | null>(null);
  readonly load = signal<Load | null>(null);
  readonly clipboard = signal<Model | null>(null);

  /** What was put down last, once it is all stored. */
  private placed: Promise<Placed | null> = Promise.resolve(null);
  /** Rises when a stamp that is on its way has to stop. */
  private interruptions = 0;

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
      const end = (): void => this.putDown(load, this.restingOn(latest, load.model.size));
      return { move, preview: () => this.hover(latest), end };
    }
    this.box.value = null;
    const from = cornerOf(first);
    let to = from;
    const box = (): Box | null => withAllOnIt(this.hands.voxels, enclose([from, to]));
    return {
      // The far corner is mostly hidden behind what is being selected, so it is found on the level of the first.
      move: (_, ray) => (to = onFace({ air: from, normal: [0, 1, 0] }, from, ray, this.hands.size) ?? to),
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
    if (this.hands.toolName.value !== 'select') return;
    this.box.value = null;
    this.load.value = { model, source };
  }

  move(): void {
    const box = this.box.value;
    if (!box) return;
    const without = new Draft(this.hands.voxels.freeze());
    sculpt(without, new Palette(), { tool: 'remove', shape: { box } });
    this.carry(this.cut(), { box, without });
  }

  /** Turns or flips what is carried; or else what is selected, where it stands. */
  transform(change: (model: Model) => Model): void {
    const load = this.load.value;
    if (load) this.load.value = { ...load, model: change(load.model) };
    else this.placed = this.placed.then((last) => this.transformInPlace(change, last));
  }

  /** Puts back what is carried, and stops a stamp that is on its way. */
  cancel(): void {
    this.interruptions++;
    this.box.value = this.load.value?.source?.box ?? null;
    this.load.value = null;
  }

  /** A stamp that is on its way goes on. */
  forget(): void {
    this.box.value = this.load.value = null;
  }

  /** What was just put down is taken back and put down anew. Cut out again, it would bring its neighbours along. */
  private async transformInPlace(
    change: (model: Model) => Model,
    last: Placed | null,
  ): Promise<Placed | null> {
    const box = this.box.value;
    const again = last && last.box === box && last.stroke === this.hands.strokesMade.value ? last : null;
    const model = again?.model ?? this.cut();
    if (!box || !model) return last;
    const changed = change(model);
    // Toward zero, so that four turns end where they began.
    const [x, , z] = changed.size.map((length, axis) =>
      Math.trunc((box[1][axis] - box[0][axis] + 1 - length) / 2),
    );
    const load = { model: changed, source: again ? again.source : { box } };
    return (await this.stamp(load, add(box[0], [x, 0, z]), again !== null)) ?? last;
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

  private putDown(load: Load, at: Vec3): void {
    this.placed = this.stamp(load, at);
  }

  /** Resolves to null unless all of it is stored. */
  private async stamp(
    { model, source }: Pick<Placed, 'model' | 'source'>,
    at: Vec3,
    replacesLast = false,
  ): Promise<Placed | null> {
    const { game, voxels } = this.hands;
    const bounds = boundsOfStamp({ at, size: model.size });
    const box = voxels.grid.clip(bounds);
    if (String(box) !== String(bounds)) {
      game.status.notify(
        `It reaches outside the world, so it was ${source ? 'left where it was' : 'cut off there'}.`,
      );
      if (source) return null;
    }
    if (replacesLast) void game.send({ tool: 'undo' }, this.hands.beginStroke());
    const [stroke, total, { interruptions }] = [
      this.hands.beginStroke(),
      countStampPieces(model, at, voxels.grid),
      this,
    ];
    this.load.value = null;
    this.box.value = box;
    const sent = source ? [game.send({ tool: 'remove', shape: { box: source.box } }, stroke)] : [];
    for (const piece of stampCommands(model, at, voxels.grid)) {
      if (this.interruptions !== interruptions) break;
      if (sent.push(game.send(piece, stroke)) <= PIECES_AT_ONCE) continue;
      game.status.task.value = { text: 'Placing', share: (sent.length - PIECES_AT_ONCE) / total };
      await sent[sent.length - PIECES_AT_ONCE];
    }
    const isStored = (await Promise.all(sent)).every(Boolean) && this.interruptions === interruptions;
    if (sent.length > PIECES_AT_ONCE) game.status.task.value = null;
    return isStored && total > 0 ? { model, source, box, stroke } : null;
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

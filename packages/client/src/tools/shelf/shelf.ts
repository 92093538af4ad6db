import { computed, signal } from '@preact/signals';
import { boundsOfStamp, stampCommands } from '@spillway/shared/edits/commands/stamp';
import { Refusal } from '@spillway/shared/refusal';
import { add, type Vec3 } from '@spillway/shared/vector';
import {
  combine,
  type Model,
  type Orientation,
  orientModel,
  trimModel,
  UPRIGHT,
} from '@spillway/shared/voxels/model';
import { keepStamp, keptStamps, modelOf, removeStamp } from '../../storage/kept-stamps';
import { faceOf, floorBefore } from '../faces';
import { Paste, type PasteContext, restingOn } from '../paste';
import type { Aim, Gesture, Preview } from '../tool';
import { readyMadeStamps, type Stamp } from './ready-made';

export interface ShelfContext extends PasteContext {
  readonly size: Vec3;
}

/** A stamp that the player kept has a number. */
export type ShelvedStamp = Stamp & { number?: number };

const nameOf = (number: number): string => `My stamp ${number}`;

/** The Stamps tool's state. The chosen stamp stays under the pointer, so each further copy is one click. */
export class Shelf {
  private readonly chosenName = signal('');
  private readonly orientation = signal(UPRIGHT);
  /** A counter that rises whenever the stored stamps may have changed. */
  private readonly version = signal(0);
  private readonly readyMade = computed(readyMadeStamps);

  readonly stamps = computed((): ShelvedStamp[] => {
    const own = (this.version.value >= 0 ? keptStamps() : []).flatMap((kept) => {
      const model = modelOf(kept);
      return model ? [{ name: nameOf(kept.number), number: kept.number, model, footing: 0 }] : [];
    });
    return [...own.reverse(), ...this.readyMade.value];
  });
  readonly chosen = computed(
    () => this.stamps.value.find(({ name }) => name === this.chosenName.value) ?? this.stamps.value[0],
  );
  private readonly model = computed(() => orientModel(this.chosen.value.model, this.orientation.value));

  constructor(private readonly tools: ShelfContext) {}

  choose(name: string): void {
    this.chosenName.value = name;
  }

  transform(change: Orientation): void {
    this.orientation.value = combine(this.orientation.value, change);
  }

  /** Reads the stored stamps again, as another tab may have changed them. */
  refresh(): void {
    this.version.value++;
  }

  keep(model: Model): void {
    this.change(() => {
      this.choose(nameOf(keepStamp(trimModel(model).model)));
      this.orientation.value = UPRIGHT;
      this.tools.game.status.notify('Kept in this browser, under Build → Stamps.');
    });
  }

  remove(number: number): void {
    this.change(() => removeStamp(number));
  }

  hover(aim: Aim): Preview {
    const [model, at] = [this.model.value, this.cornerAt(aim)];
    return {
      outlines: [{ box: boundsOfStamp({ at, size: model.size }), frame: true }],
      edits: [...stampCommands(model, at, this.tools.voxels.grid)],
    };
  }

  press(first: Aim): Gesture {
    let latest = first;
    return {
      move: (aim) => (latest = aim ?? latest),
      preview: () => this.hover(latest),
      end: () => void new Paste(this.tools, this.model.value, this.cornerAt(latest)),
    };
  }

  /** Against the end of a bridge, a stamp stands on the ground there and in line with the click. */
  private cornerAt(aim: Aim): Vec3 {
    const { voxels, size } = this.tools;
    const normal = faceOf(voxels, aim);
    const y = normal[1] === 0 ? floorBefore(voxels, aim) : aim.air[1];
    const corner = restingOn({ air: [aim.air[0], y, aim.air[2]], normal }, this.model.value.size, size);
    return add(corner, [0, normal[1] < 0 ? 0 : -this.chosen.value.footing, 0]);
  }

  private change(action: () => void): void {
    try {
      action();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.tools.game.status.notify(error.message);
    }
    this.refresh();
  }
}

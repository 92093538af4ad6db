import { computed, signal } from '@preact/signals';
import type { Look } from '@spillway/shared/sync/poses/pose';
import { clamp, type Vec3 } from '@spillway/shared/vector';
import { Footprints } from 'lucide-preact';
import { Vector2 } from 'three/webgpu';
import { floorLevel } from '../camera/picking/pick-planet';
import type { Tool } from '../tools/tool';
import type { Walk, WalkDeps } from './walk';

/** Takes the player into a body and out again. The code that walks is fetched only once the world is on screen. */
export class DropIn {
  /** The stay in a body that is under way. */
  readonly walk = computed(() => (this.game.body.isIn.value ? this.latest.value : null));
  /** Whether the next click on the world says where to start. */
  readonly isChoosing = computed(() => this.game.tools.borrowed.value === this.chooser);
  private readonly latest = signal<Walk | null>(null);
  private code: Promise<typeof Walk | null> | null = null;

  private readonly chooser: Tool = {
    label: 'Walk',
    help: 'Choose where to start',
    icon: Footprints,
    tint: '#ffffff',
    hover: (_, { air }) => ({ outlines: [{ cylinder: air, radius: 0, height: 2 }], caption: 'Start here' }),
    click: (_, aim) => void this.enter(aim?.air),
  };

  constructor(private readonly game: WalkDeps) {}

  /** Fetches the code that walks, so that it is there even if the connection drops. Resolves to null if that fails. */
  load(): Promise<typeof Walk | null> {
    return (this.code ??= import('./walk').then(
      (module) => module.Walk,
      () => null,
    ));
  }

  /** Leaves the body, or drops in at the pointer. */
  toggle(): void {
    if (this.walk.value) this.leave();
    else void this.enter(this.cellAt(this.game.tools.pointer.value));
  }

  /** Leaves the body, or starts or stops asking where to drop in. */
  toggleChoosing(): void {
    if (this.walk.value) this.leave();
    else this.game.tools.borrowed.value = this.isChoosing.value ? null : this.chooser;
  }

  leave(): void {
    if (this.isChoosing.value) this.game.tools.borrowed.value = null;
    this.walk.value?.leave();
  }

  /** Drops in at a cell of air, or else in the middle of the view. */
  async enter(cell?: Vec3): Promise<void> {
    const { rig, viewState, body, status } = this.game;
    this.leave();
    const at = cell ?? this.middleOfView();
    const Walk = await this.load();
    if (!Walk) {
      this.code = null;
      return status.notify('Walking could not be loaded. Check the connection, and reload the page.');
    }
    const { ground } = rig;
    if (!ground || !at || body.isIn.value) return;
    viewState.map.value = viewState.flying.value = false;
    const [width, , depth] = ground.grid.size;
    const spot: Vec3 = [clamp(at[0], 0, width - 1) + 0.5, at[1], clamp(at[2], 0, depth - 1) + 0.5];
    rig.drive((eye) => (this.latest.value = new Walk(this.game, eye, ground, spot)));
  }

  /** Drops in at an exact point in cells, looking a given way. */
  async enterAt(pose: Look & { position: Vec3 }): Promise<void> {
    await this.enter(pose.position);
    const [walker, ground] = [this.walk.value?.walker, this.game.rig.ground];
    if (ground) walker?.moveTo(ground, pose.position);
    walker?.face(pose);
  }

  private cellAt(pointer: Vector2 | null): Vec3 | undefined {
    const { rig, view } = this.game;
    return view && pointer ? rig.pick(view.voxels, pointer)?.air : undefined;
  }

  /** Returns the ground in the middle of the view or, if that is sky, the ground under the camera's target. */
  private middleOfView(): Vec3 | undefined {
    const { rig, view, container } = this.game;
    if (!view) return undefined;
    const { x: left, y: top, width, height } = rig.clearArea ?? container.getBoundingClientRect();
    const [x, , z] = rig.focus.map((value, axis) =>
      clamp(Math.floor(value), 0, view.voxels.grid.size[axis] - 1),
    );
    return (
      this.cellAt(new Vector2(left + width / 2, top + height / 2)) ?? [
        x,
        floorLevel(view.voxels, [x, Infinity, z]),
        z,
      ]
    );
  }
}

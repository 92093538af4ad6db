import { signal } from '@preact/signals';
import type { Paint } from '@spillway/shared/edits/commands/paint';
import type { Binding } from '@spillway/shared/sand/layer';
import { type Axis, clamp, type Vec3 } from '@spillway/shared/vector';
import type { GroundKind } from '@spillway/shared/voxels/ground-kinds';
import { groundKindOf, hexFromRgb, type Material, materialOf } from '@spillway/shared/voxels/palette';

export const MAX_RADIUS = 24;

export type BrushShape = 'sphere' | 'cube' | 'cylinder' | 'box' | 'line';

export type SandAction = 'pour' | 'scoop' | 'castle' | 'bind';

/** The options that the tools share. */
export class ToolSettings {
  readonly shape = signal<BrushShape>('sphere');
  /** Whether Build makes only the wall of its shape. */
  readonly hollow = signal(false);
  /** The brush's radius in voxels. A radius of 0 is a single voxel. */
  readonly radius = signal(6);
  /** The height of a cylinder, and the thickness of a dragged box, in voxels. */
  readonly height = signal(6);
  /** The maximum number of layers by which one dab raises or lowers the ground. */
  readonly strength = signal(2);
  /** The first end of a pump or a valve, while its tool waits for the second. */
  readonly firstEnd = signal<Vec3 | null>(null);
  readonly gateHeight = signal(6);
  /** The depth of one dab of the bucket and of the rain in a real place, in mm. */
  readonly doses = { pour: signal(100), rain: signal(5) };
  readonly sandAction = signal<SandAction>('pour');
  readonly binding = signal<Binding>('loose');
  /** How far a sandcastle stands over the ground where its stroke begins, in voxels. */
  readonly castleHeight = signal(3);
  readonly color = signal('#d9824b');
  readonly material = signal<Material>('matte');
  readonly kind = signal<GroundKind>('plain');
  /** The voxel value that the colour was last taken from. */
  readonly picked = signal<number | null>(null);
  readonly mirrors = signal<readonly Axis[]>([]);
  /** The point that the mirrors pass through, in columns along x and z. Null is the middle of the world. */
  readonly mirrorAt = signal<readonly [x: number, z: number] | null>(null);
  /** Whether the next click moves the mirrors. */
  readonly isMovingMirror = signal(false);

  get paint(): Required<Paint> {
    return { color: this.color.value, material: this.material.value, kind: this.kind.value };
  }

  /** Whether the shape is defined by a drag, and is applied only at the release. */
  get isDrawn(): boolean {
    return this.shape.value === 'box' || this.shape.value === 'line';
  }

  resize(change: number): void {
    this.radius.value = clamp(this.radius.value + change, 0, MAX_RADIUS);
  }

  /** Turning both mirrors off puts them back in the middle. */
  toggleMirror(axis: Axis): void {
    const mirrors = this.mirrors.value;
    this.mirrors.value = mirrors.includes(axis)
      ? mirrors.filter((each) => each !== axis)
      : [...mirrors, axis];
    if (this.mirrors.value.length > 0) return;
    this.mirrorAt.value = null;
    this.isMovingMirror.value = false;
  }

  /**
   * A kind cannot be seen, so a new colour does not keep the last one's. Unless it comes with a kind, it takes the one
   * that it has in the world.
   */
  chooseColor(hex: string, entries: readonly number[], kind?: GroundKind): void {
    if (hex === this.color.value && !kind) return;
    this.color.value = hex;
    this.kind.value =
      kind ?? groundKindOf(entries.find((entry) => hexFromRgb(entry & 0xffffff) === hex) ?? 0);
  }

  pickColor(entries: readonly number[], voxel: number): void {
    this.color.value = hexFromRgb(entries[voxel - 1] & 0xffffff);
    this.material.value = materialOf(entries[voxel - 1]);
    this.kind.value = groundKindOf(entries[voxel - 1]);
    this.picked.value = voxel;
  }
}

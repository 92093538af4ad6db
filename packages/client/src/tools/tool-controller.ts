import { computed, signal } from '@preact/signals';
import {
  type Command,
  entriesOf,
  isVoxelEdit,
  mirrored,
  specOfCommand,
  type VoxelEdit,
} from '@spillway/shared/edits/command';
import { mirroredShape } from '@spillway/shared/edits/shapes/mirror';
import { boundsOf } from '@spillway/shared/edits/shapes/shapes';
import type { SandSurface } from '@spillway/shared/sand/surface';
import type { Prediction } from '@spillway/shared/sync/replica/prediction';
import type { Axis, Vec3 } from '@spillway/shared/vector';
import { PALETTE_SIZE } from '@spillway/shared/voxels/palette';
import type { LiveVoxels, VoxelSource } from '@spillway/shared/voxels/voxels';
import type { WorldSpec } from '@spillway/shared/world/spec';
import type { Vector2 } from 'three/webgpu';
import { isToolOffered } from '../challenges/allowed-tools';
import type { WorldView } from '../render/world-view';
import { behindGlass } from './behind-glass';
import { MOVING_MIRROR } from './moving-mirror';
import { type PathContext, PathTool } from './path/path-tool';
import { Selection, type SelectionContext } from './selection';
import { Shelf } from './shelf/shelf';
import type { Aim, Gesture, Preview, Tool, ToolContext, ToolDeps, ToolOption } from './tool';
import { ToolSettings } from './tool-settings';
import { groupOf, GROUPS, type ToolGroup, type ToolName, TOOLS } from './tools';

const REPEAT_MS = 200;
/** A drag is followed in steps of this many pixels, however fast it is. */
const DRAG_STEP_PIXELS = 3;
/** A challenge needs the screen more than colours and mirrors, and its sand lies still until Release. */
const NOT_IN_CHALLENGES: readonly ToolOption[] = ['color', 'mirror', 'sandUndo'];

interface Drag {
  gesture: Gesture;
  /** The voxels and the sand as they were at the press. Aiming at these keeps a held brush from building toward the camera. */
  voxels: VoxelSource;
  sand: SandSurface | null;
  pointer: Vector2;
  timer: number;
}

/** The chosen tool, where it points, and the gesture under way. Use it only once there is a world. */
export class ToolController implements ToolContext, SelectionContext, PathContext {
  readonly toolSettings = new ToolSettings();
  readonly selection = new Selection(this);
  readonly path = new PathTool(this);
  readonly shelf = new Shelf(this);
  private readonly chosen = signal<ToolName>('dig');
  /** A tool that a panel has put in the player's hand. It is not in the toolbar, and choosing any other puts it down. */
  readonly borrowed = signal<Tool | null>(null);
  /** The rules of the world's challenge, if it has one. */
  private readonly rules = computed(() => this.game.status.challenge.value?.rules);
  /** The active tool. While the chosen tool is not allowed, Look replaces it. */
  readonly toolName = computed(() =>
    this.borrowed.value || this.whyDenied(this.chosen.value) ? 'look' : this.chosen.value,
  );
  readonly aim = signal<Aim | null>(null);
  /** Where the pointer is on the page, or null while it is off the canvas. */
  readonly pointer = signal<Vector2 | null>(null);
  /** How many strokes this page has begun, which is also the number of the latest one. */
  readonly strokesMade = signal(0);
  /** A counter that rises whenever the gesture changes, so that `preview` is computed again. */
  private readonly motion = signal(0);
  private readonly lastInGroup = new Map<ToolGroup, ToolName>();
  private drag: Drag | null = null;

  /** The preview of the gesture or the hovering tool, with its mirror images. */
  readonly preview = computed((): Required<Preview> => {
    const aim = this.aim.value;
    const gesture = this.motion.value >= 0 ? this.drag?.gesture : undefined;
    const { tool } = this;
    const {
      outlines = [],
      edits = [],
      caption = '',
    } = gesture?.preview() ?? (aim ? tool.hover?.(this, aim) : tool.rest?.(this)) ?? {};
    return {
      outlines: outlines.flatMap((outline) =>
        this.withMirrors(outline, (each, axis) => ({
          ...each,
          ...mirroredShape(each, axis, this.mirrorSpan),
        })),
      ),
      edits: edits.flatMap((edit) => this.withMirrorImages(edit)),
      caption,
    };
  });

  constructor(readonly game: ToolDeps) {}

  get tool(): Tool {
    const tool: Tool = this.borrowed.value ?? TOOLS[this.toolName.value];
    return this.toolSettings.isMovingMirror.value ? { ...tool, ...MOVING_MIRROR } : tool;
  }

  get group(): ToolGroup {
    return groupOf(this.toolName.value);
  }

  /** The toolbar's groups that apply to this world. */
  get groups(): readonly ToolGroup[] {
    return GROUPS.filter(({ flatOnly }) => !(flatOnly && this.game.status.isPlanet));
  }

  /** A group's tools that apply to this world, and that the player can use now. */
  toolsIn({ tools }: ToolGroup): ToolName[] {
    return tools.filter(
      (name) => !((TOOLS[name] as Tool).flatOnly && this.game.status.isPlanet) && !this.whyDenied(name),
    );
  }

  /**
   * The active tool's options. A planet has no mirror option, because it has no middle plane. Only a real place measures
   * out its water, and then as a disc.
   */
  get options(): readonly ToolOption[] {
    const { options: all = [] } = this.tool;
    const options = this.rules.value ? all.filter((name) => !NOT_IN_CHALLENGES.includes(name)) : all;
    const unused = this.game.units.isReal && options.includes('dose') ? 'shape' : 'dose';
    return options.filter((name) => name !== unused && (name !== 'mirror' || !this.game.status.isPlanet));
  }

  get mirrors(): readonly Axis[] {
    return this.options.includes('mirror') ? this.toolSettings.mirrors.value : [];
  }

  /** The size that the mirrors are in the middle of. */
  get mirrorSpan(): Vec3 {
    const at = this.toolSettings.mirrorAt.value;
    return at ? [2 * at[0], this.size[1], 2 * at[1]] : this.size;
  }

  get tint(): string {
    return this.tool.tint ?? this.toolSettings.color.value;
  }

  get voxels(): LiveVoxels {
    return (this.game.view as WorldView).voxels;
  }

  get prediction(): Prediction {
    return (this.game.view as WorldView).prediction;
  }

  /** The world's size. It is read from the spec, which outlasts the view when the GPU is lost. */
  get size(): Vec3 {
    return (this.game.status.spec.value as WorldSpec).size;
  }

  private whyDenied(name: ToolName): string | null {
    const [{ right = 'edit' }, rules] = [groupOf(name), this.rules.value];
    const isLeftOut = right === 'edit' && rules && !isToolOffered(rules, name);
    return (
      right &&
      (this.game.status.whyDenied(right) ?? (isLeftOut ? 'This challenge does not allow that tool.' : null))
    );
  }

  /**
   * Sets the defaults for a planet. It fills the screen, so the first drag should turn it, and the brush starts at the
   * size of a country.
   */
  adaptToPlanet(side: number): void {
    this.prefer('look');
    this.toolSettings.radius.value = Math.min(this.toolSettings.radius.value, 1 + side / 32);
  }

  choose(name: ToolName): void {
    if (!this.groups.includes(groupOf(name))) return;
    const denial = this.whyDenied(name);
    if (denial) return this.game.status.notify(denial);
    this.borrowed.value = null;
    this.cancel();
    this.toolSettings.firstEnd.value = null;
    if (name !== 'select') this.selection.forget();
    if (name !== 'path') this.path.cancel();
    this.toolSettings.isMovingMirror.value = false;
    this.prefer(name);
  }

  /** Makes a tool the chosen one, without checking that it is allowed. */
  prefer(name: ToolName): void {
    this.chosen.value = name;
    this.lastInGroup.set(groupOf(name), name);
  }

  /** Chooses the group's last used tool. With `cycle`, it chooses the next tool if the group is already active. */
  chooseGroup(group: ToolGroup, cycle = false): void {
    const usable = this.toolsIn(group);
    // A group with no usable tool is still tried, so that the player is told why.
    const tools = usable.length > 0 ? usable : group.tools;
    const last = tools.find((name) => name === this.lastInGroup.get(group));
    const next = tools[(tools.indexOf(this.toolName.value) + 1) % tools.length];
    this.choose(cycle && group === this.group ? next : (last ?? tools[0]));
  }

  beginStroke(): number {
    return ++this.strokesMade.value;
  }

  make(command: Command): void {
    void this.submit(command);
  }

  async submit(command: Command): Promise<boolean> {
    const inWorld = this.withMirrorImages(command).filter((each) => {
      const bounds = specOfCommand(each).bounds(each);
      return !bounds || this.voxels.grid.clip(boundsOf(bounds));
    });
    if (inWorld.length > 0 && isVoxelEdit(command)) this.checkColors(command);
    const stored = await Promise.all(inWorld.map((each) => this.game.send(each, this.strokesMade.peek())));
    return stored.includes(true);
  }

  withMirrorImages<Each extends Command>(command: Each): Each[] {
    return this.withMirrors(command, (each, axis) => mirrored(each, axis, this.mirrorSpan) as Each | null);
  }

  checkColors(edit: VoxelEdit): void {
    if (!this.prediction.palette.hasRoomFor(entriesOf(edit)))
      this.game.status.notify(`This world has all its ${PALETTE_SIZE} colours, so the nearest one is used.`);
  }

  /** Whether a press here would start a gesture. */
  wouldDrag(pointer: Vector2): boolean {
    return this.tool.press !== undefined && this.aimAt(pointer) !== null;
  }

  press(pointer: Vector2): void {
    this.cancel();
    const aim = this.aimAt(pointer);
    if (!aim || !this.tool.press) return;
    const voxels = this.selection.aimedAt ?? this.voxels.freeze();
    this.beginStroke();
    const gesture = this.tool.press(this, aim, this.game.rig.rayAt(pointer));
    const sand = this.game.rig.sand?.freeze() ?? null;
    const timer = window.setInterval(() => gesture.repeat?.(), REPEAT_MS);
    this.drag = { gesture, voxels, sand, pointer, timer };
    this.motion.value++;
  }

  /** Follows the pointer, which is null once it has left the canvas. */
  move(pointer: Vector2 | null): void {
    const { drag } = this;
    this.pointer.value = pointer;
    if (drag && pointer) {
      const steps = Math.ceil(drag.pointer.distanceTo(pointer) / DRAG_STEP_PIXELS);
      for (let step = 1; step <= steps; step++) {
        const onTheWay = drag.pointer.clone().lerp(pointer, step / steps);
        drag.gesture.move(this.aimAt(onTheWay), this.game.rig.rayAt(onTheWay));
      }
      drag.pointer = pointer;
      this.motion.value++;
    }
    const aim = pointer && this.aimAt(pointer);
    if (JSON.stringify(aim) !== JSON.stringify(this.aim.value)) this.aim.value = aim;
  }

  /** Follows the world as it moves under a pointer that lies still. */
  aimAgain(): void {
    const pointer = this.pointer.value;
    if (!pointer) return;
    this.drag?.gesture.move(this.aimAt(pointer), this.game.rig.rayAt(pointer));
    this.move(pointer);
  }

  release(): void {
    const gesture = this.drag?.gesture;
    if (!gesture) return;
    // The aim refers to voxels that have changed since, and a preview there would hide what was just made.
    this.aim.value = null;
    this.cancel();
    gesture.end?.();
  }

  cancel(): void {
    clearInterval(this.drag?.timer);
    this.drag = null;
    this.motion.value++;
  }

  /** Cancels the gesture, a paste that is being sent, the selection, the load and a path's points. */
  cancelAll(): void {
    this.cancel();
    this.toolSettings.firstEnd.value = null;
    this.selection.pasting.value?.cancel();
    this.selection.forget();
    this.path.cancel();
    this.toolSettings.isMovingMirror.value = false;
  }

  /** Handles a press that neither started a gesture nor became a drag. */
  click(pointer: Vector2, tool = this.tool): void {
    this.move(pointer);
    if (tool.click) tool.click(this, this.aim.value);
    else this.game.viewState.selected.value = null;
  }

  private aimAt(pointer: Vector2): Aim | null {
    const voxels = this.drag?.voxels ?? this.selection.aimedAt ?? this.game.view?.voxels;
    const hit = voxels && this.game.rig.pick(voxels, pointer, this.drag?.sand);
    if (!hit) return null;
    const aim: Aim = { voxel: hit.cell, air: hit.air, normal: hit.normal };
    if (hit.sand !== undefined) aim.sand = hit.sand;
    const palette = this.game.view?.prediction.palette;
    return palette && this.tool.seesThroughGlass ? behindGlass(voxels, palette, aim) : aim;
  }

  private withMirrors<Thing>(thing: Thing, imageOf: (thing: Thing, axis: Axis) => Thing | null): Thing[] {
    return this.mirrors.reduce(
      (all, axis) => [...all, ...all.flatMap((each) => imageOf(each, axis) ?? [])],
      [thing],
    );
  }
}

import { effect, signal } from '@preact/signals';
import type { Command } from '@spillway/shared/edits/command';
import { boundsOf, type Shape } from '@spillway/shared/edits/shapes';
import type { Fixture, FixtureKind } from '@spillway/shared/fixtures/fixture';
import type { Cursor } from '@spillway/shared/sync/protocol';
import { add, clamp, type Vec3 } from '@spillway/shared/vector';
import type { VoxelSource } from '@spillway/shared/voxels/voxels';
import type { Vector2 } from 'three/webgpu';
import type { Game } from '../app/game';
import type { Outline } from '../view/ghost';
import { freeze, pick } from './pick';
import { KINDS, nextId } from './placing';
import { type Tool, type ToolName, TOOLS } from './tools';

export const MAX_RADIUS = 24;
const RUN_EVERY_MS = 200;
/** A held shower is five of these a second, in voxels: ten times a hard storm. */
const SHOWER_DEPTH = 0.04;
/** A drag is followed in steps of this many pixels, so that a fast one leaves no gaps. */
const DRAG_STEP = 3;

interface Stroke {
  id: number;
  /** As they were when it began. Picking in these keeps a held brush from piling up toward the eye. */
  voxels: VoxelSource;
  pointer: Vector2;
  lastDab: Vec3 | null;
  timer?: number;
}

/** The chosen tool, where it points, and the stroke under way. */
export class Brush {
  readonly toolName = signal<ToolName>('dig');
  readonly shape = signal<'sphere' | 'box'>('sphere');
  /** 0 is a single voxel. */
  readonly radius = signal(6);
  readonly color = signal('#d9824b');
  readonly strokesMade = signal(0);
  readonly kind = signal<FixtureKind>('spring');
  readonly gateHeight = signal(6);
  /** The cell that the tool is aimed at. */
  readonly centre = signal<Vec3 | null>(null);
  private stroke: Stroke | null = null;

  constructor(private readonly game: Game) {
    effect(() => {
      const centre = this.centre.value;
      game.markers.preview(centre && this.outlineAt(centre), this.tool.tint ?? this.color.value);
    });
  }

  get tool(): Tool {
    return TOOLS[this.toolName.value];
  }

  get cursor(): Cursor {
    const centre = this.centre.value;
    return centre && [...centre, this.tool.edit ? this.radius.value : 1];
  }

  resize(change: number): void {
    this.radius.value = clamp(this.radius.value + change, 0, MAX_RADIUS);
  }

  /** Starts a stroke, if there is a tool and something under the pointer. Returns whether it did. */
  press(pointer: Vector2): boolean {
    const voxels = this.game.view?.voxels;
    if (!voxels || !this.tool.edit || !this.aim(voxels, pointer)) return false;
    this.release();
    const stroke: Stroke = (this.stroke = {
      id: ++this.strokesMade.value,
      voxels: freeze(voxels),
      pointer,
      lastDab: null,
    });
    if (this.tool.runs)
      stroke.timer = window.setInterval(() => this.dab(stroke, this.centre.value), RUN_EVERY_MS);
    this.dab(stroke, this.aim(voxels, pointer));
    this.move(pointer);
    return true;
  }

  /** Null when the pointer has left the picture. */
  move(pointer: Vector2 | null): void {
    const { stroke } = this;
    const voxels = stroke?.voxels ?? this.game.view?.voxels;
    const centre = voxels && pointer ? this.aim(voxels, pointer) : null;
    if (String(centre) !== String(this.centre.value)) this.centre.value = centre;
    if (!stroke || !pointer || this.tool.runs) return;

    const steps = Math.ceil(stroke.pointer.distanceTo(pointer) / DRAG_STEP);
    const spacing = Math.max(1, this.radius.value / 2);
    for (let step = 1; step <= steps; step++) {
      const cell = this.aim(stroke.voxels, stroke.pointer.clone().lerp(pointer, step / steps));
      const { lastDab } = stroke;
      if (cell && (!lastDab || Math.hypot(...cell.map((value, axis) => value - lastDab[axis])) >= spacing))
        this.dab(stroke, cell);
    }
    stroke.pointer = pointer;
  }

  /** A press that was no stroke and no drag. */
  click(pointer: Vector2): void {
    const { outlook, view, replica } = this.game;
    this.move(pointer);
    const cell = this.centre.value;
    const fixture = cell && this.fixtureAt(cell);
    if (fixture) {
      const waiting = replica.outbox.commands.flatMap((command) => ('id' in command ? [command.id] : []));
      const id = nextId(fixture.kind, new Set([...waiting, ...this.game.dials.fixtures.value.keys()]));
      void this.game.send({ tool: 'place', id, fixture });
      outlook.selected.value = id;
    } else if (this.toolName.value === 'measure') {
      outlook.spot.value = cell && view?.voxels.grid.contains(cell[0], 0, cell[2]) ? cell : null;
    } else outlook.selected.value = null;
  }

  release(): void {
    clearInterval(this.stroke?.timer);
    this.stroke = null;
  }

  private aim(voxels: VoxelSource, pointer: Vector2): Vec3 | null {
    const hit = pick(voxels, this.game.rig.rayAt(pointer));
    return hit && (this.tool.within ? hit.cell : add(hit.cell, hit.normal));
  }

  private shapeAt(centre: Vec3): Shape {
    // A ball of whole radius has a single voxel sticking out of each side. A little more rounds those off.
    const ball = { sphere: centre, radius: this.radius.value + 0.45 };
    return this.shape.value === 'box' ? { box: boundsOf(ball) } : ball;
  }

  private get showerRadius(): number {
    return 3 * (this.radius.value + 1);
  }

  private fixtureAt(cell: Vec3): Fixture | null {
    const voxels = this.game.view?.voxels;
    if (this.toolName.value !== 'place' || !voxels?.grid.contains(...cell)) return null;
    return KINDS[this.kind.value].make(cell, voxels, this.gateHeight.value);
  }

  private outlineAt(centre: Vec3): Outline | null {
    const { edit } = this.tool;
    if (edit)
      return edit === 'rain'
        ? { sphere: centre, radius: this.showerRadius, flat: true }
        : this.shapeAt(centre);
    if (this.toolName.value === 'look') return null;
    const fixture = this.fixtureAt(centre);
    return fixture?.kind === 'gate' ? { box: fixture.box } : { sphere: centre, radius: 1 };
  }

  private commandAt(tool: NonNullable<Tool['edit']>, at: Vec3): Command {
    if (tool === 'rain') return { tool, at, radius: this.showerRadius, depth: SHOWER_DEPTH };
    const shape = this.shapeAt(at);
    return tool === 'add' || tool === 'paint' ? { tool, shape, color: this.color.value } : { tool, shape };
  }

  private dab(stroke: Stroke, centre: Vec3 | null): void {
    const tool = this.tool.edit;
    if (!centre || !tool || !stroke.voxels.grid.clip(boundsOf(this.shapeAt(centre)))) return;
    stroke.lastDab = centre;
    void this.game.send(this.commandAt(tool, centre), stroke.id);
  }
}

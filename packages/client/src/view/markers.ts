import { signal } from '@preact/signals';
import type { Shape } from '@spillway/shared/edits/shapes';
import type { Cursor, Player } from '@spillway/shared/sync/protocol';
import { type Camera, Group, Vector3 } from 'three/webgpu';
import { colorOfSeat } from '../app/identity';
import { Ghost } from './ghost';

/** Cursors arrive ten times a second, and glide in between. */
const GLIDE_MS = 70;

/** Where a name goes, as shares of the picture's width and height. */
export interface Label {
  seat: number;
  x: number;
  y: number;
}

/** This player's brush, and the other players' cursors. */
export class Markers {
  readonly group = new Group();
  readonly labels = signal<Label[]>([]);
  private readonly own = new Ghost();
  private readonly others = new Map<number, { ghost: Ghost; goal: Vector3 }>();
  private changed = false;
  private lastMs = 0;

  constructor() {
    this.group.add(this.own);
  }

  preview(shape: Shape | null, color: string): void {
    this.own.outline(shape, color);
    this.changed = true;
  }

  place(seat: number, cursor: Cursor): void {
    if (!cursor) return this.remove(seat);
    const known = this.others.get(seat);
    const ghost = known?.ghost ?? new Ghost();
    const from = ghost.position.clone();
    ghost.outline({ sphere: [cursor[0], cursor[1], cursor[2]], radius: cursor[3] }, colorOfSeat(seat));
    this.others.set(seat, { ghost, goal: ghost.position.clone() });
    if (known) ghost.position.copy(from);
    else this.group.add(ghost);
    this.changed = true;
  }

  keepOnly(players: readonly Player[]): void {
    for (const seat of this.others.keys())
      if (!players.some((player) => player.seat === seat)) this.remove(seat);
  }

  /** Returns whether the picture has changed. */
  update(camera: Camera, nowMs: number): boolean {
    const share = 1 - Math.exp((this.lastMs - nowMs) / GLIDE_MS);
    const labels: Label[] = [];
    let { changed } = this;
    for (const [seat, { ghost, goal }] of this.others) {
      changed ||= ghost.position.distanceTo(goal) > 0.02;
      ghost.position.lerp(goal, share);
      const top = new Vector3(0, ghost.scale.y / 2, 0).add(ghost.position).project(camera);
      if (Math.max(Math.abs(top.x), Math.abs(top.y), Math.abs(top.z)) < 1)
        labels.push({ seat, x: (1 + top.x) / 2, y: (1 - top.y) / 2 });
    }
    if (labels.length + this.labels.value.length > 0) this.labels.value = labels;
    this.lastMs = nowMs;
    this.changed = false;
    return changed;
  }

  private remove(seat: number): void {
    this.others.get(seat)?.ghost.removeFromParent().material.dispose();
    if (this.others.delete(seat)) this.changed = true;
  }
}

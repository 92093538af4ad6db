import { type Signal, signal } from '@preact/signals';
import type { Cursor, Player } from '@spillway/shared/sync/protocol';
import { Group, Vector3 } from 'three/webgpu';
import { colorOfSeat } from '../app/identity';
import type { CameraRig } from '../input/camera-rig';
import { Ghost, type Outline } from './ghost';

/** Cursors arrive ten times a second, and glide in between. */
const GLIDE_MS = 70;

/** Where something's label goes, as shares of the picture's width and height. */
export interface Label<Id> {
  id: Id;
  x: number;
  y: number;
}

/** This player's brush, the other players' cursors, and where labels go. */
export class Markers {
  readonly group = new Group();
  readonly names = signal<Label<number>[]>([]);
  readonly pins = signal<Label<string>[]>([]);
  private readonly own = new Ghost();
  private readonly others = new Map<number, { ghost: Ghost; goal: Vector3 }>();
  private changed = false;

  constructor() {
    this.group.add(this.own);
  }

  preview(shape: Outline | null, color: string): void {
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

  /** `tops` are those of the fixtures. Returns whether the picture has changed. */
  update(rig: CameraRig, elapsedMs: number, tops: Iterable<[string, Vector3]>): boolean {
    const share = 1 - Math.exp(-elapsedMs / GLIDE_MS);
    let { changed } = this;
    const cursors = [...this.others].map(([seat, { ghost, goal }]): [number, Vector3] => {
      changed ||= ghost.position.distanceTo(goal) > 0.02;
      return [seat, new Vector3(0, ghost.scale.y / 2, 0).add(ghost.position.lerp(goal, share))];
    });
    relabel(this.names, cursors, rig);
    relabel(this.pins, [...tops], rig);
    this.changed = false;
    return changed;
  }

  private remove(seat: number): void {
    this.others.get(seat)?.ghost.removeFromParent().material.dispose();
    if (this.others.delete(seat)) this.changed = true;
  }
}

function relabel<Id>(labels: Signal<Label<Id>[]>, points: [Id, Vector3][], rig: CameraRig): void {
  const next = points.flatMap(([id, point]) => {
    const place = rig.locate(point);
    return place ? [{ id, ...place }] : [];
  });
  if (JSON.stringify(next) !== JSON.stringify(labels.value)) labels.value = next;
}

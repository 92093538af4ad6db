import { type Signal, signal } from '@preact/signals';
import type { Cursor } from '@spillway/shared/sync/protocol/protocol';
import type { Vec3 } from '@spillway/shared/vector';
import type { SideName } from '@spillway/shared/water/world-sides';
import { FLAT_SPACE } from '@spillway/shared/world/space';
import { Group, Vector3 } from 'three/webgpu';
import type { CameraRig } from '../../camera/camera-rig';
import { standIns } from '../warm-up/stand-ins';
import { Occlusion } from './occlusion';
import { type Outline, OutlineMesh, type ShownWorld } from './outline-mesh';
import type { Zone } from './zones';

/** Cursors arrive ten times a second, and glide in between. */
const GLIDE_MS = 70;
/** Up to `all` players are all named. Of more, only the `nearest` in view are, or names would hide the world. */
const NAMED_PLAYERS = { all: 40, nearest: 12 };
/** How many pings show at once. The oldest make way. */
const MAX_PINGS = 32;
const PING_MS = 5000;
/** A zone's tag stands at most this many layers over the zone's floor. */
const ZONE_TAG_LAYERS = 4;

/** The position of a label, as fractions of the picture's width and height. */
export interface Label<Id> {
  id: Id;
  x: number;
  y: number;
}

/** Draws this player's brush and the other players' cursors, and works out where labels go. */
export class Markers {
  readonly group = new Group();
  readonly names = signal<Label<[seat: number, isPing: boolean]>[]>([]);
  readonly pins = signal<Label<string>[]>([]);
  readonly sides = signal<Label<SideName>[]>([]);
  readonly zones = signal<Label<Zone>[]>([]);
  private readonly own: OutlineMesh[] = [];
  private readonly others = new Map<number, { outlineMesh: OutlineMesh; goal: Vector3 }>();
  private readonly pings = new Map<number, { outlineMesh: OutlineMesh; leftMs: number }>();
  private readonly occlusion = new Occlusion();
  private shownWorld: ShownWorld = { grid: null, space: FLAT_SPACE };
  private changed = false;

  constructor() {
    const outlineOf = (frame: boolean): OutlineMesh =>
      new OutlineMesh().outline({ sphere: [0, 0, 0], radius: 0, frame }, 0, this.shownWorld);
    this.group.add(standIns(outlineOf(false), outlineOf(true)));
  }

  preview(outlines: readonly [Outline, color: string][]): void {
    while (this.own.length < outlines.length) this.own.push(this.addOutline());
    this.own.forEach((outlineMesh, i) => {
      outlineMesh.visible = i < outlines.length;
      if (outlineMesh.visible) outlineMesh.outline(...outlines[i], this.shownWorld);
    });
    this.changed = true;
  }

  place(seat: number, cursor: Cursor): void {
    if (!cursor) return this.remove(seat);
    const known = this.others.get(seat);
    const outlineMesh = known?.outlineMesh ?? this.addOutline();
    const from = outlineMesh.position.clone();
    outlineMesh.outline(cursor.shape, cursor.color, this.shownWorld);
    this.others.set(seat, { outlineMesh, goal: outlineMesh.position.clone() });
    if (known) outlineMesh.position.copy(from);
    this.changed = true;
  }

  /** Shows a beam over a cell for a few seconds. */
  ping(seat: number, cell: Vec3, color: number): void {
    const [oldest] = this.pings.keys();
    const replaced = this.pings.has(seat) || this.pings.size < MAX_PINGS ? seat : oldest;
    const outlineMesh = this.pings.get(replaced)?.outlineMesh ?? this.addOutline();
    this.pings.delete(replaced);
    this.pings.set(seat, {
      outlineMesh: outlineMesh.outline({ cylinder: cell, radius: 1, height: 24 }, color, this.shownWorld),
      leftMs: PING_MS,
    });
    this.changed = true;
  }

  /**
   * Moves the cursors and labels, and returns whether the picture has changed. `tops` has the top of each fixture, and
   * `heads` that of each seat's figure, which carries the name in place of the cursor.
   */
  update(
    rig: CameraRig,
    elapsedMs: number,
    tops: Iterable<[string, Vector3]>,
    heads: ReadonlyMap<number, Vector3 | null>,
  ): boolean {
    const share = 1 - Math.exp(-elapsedMs / GLIDE_MS);
    if (rig.space !== this.shownWorld.space) this.moveTo(rig);
    const names: [[number, boolean], Vector3][] = [];
    for (const [seat, head] of heads) if (head) names.push([[seat, false], head]);
    let { changed } = this;
    for (const [seat, { outlineMesh, goal }] of this.others) {
      changed ||= outlineMesh.position.distanceTo(goal) > 0.02;
      outlineMesh.position.lerp(goal, share);
      if (outlineMesh.visible && !heads.has(seat))
        names.push([[seat, false], outlineMesh.position.clone().add(outlineMesh.toTop)]);
    }
    for (const [seat, ping] of this.pings) {
      // A slow frame counts for only 100 ms, so that a slow machine does not miss the ping.
      ping.leftMs -= Math.min(elapsedMs, 100);
      if (ping.outlineMesh.visible) names.push([[seat, true], ping.outlineMesh.position]);
      if (ping.leftMs > 0) continue;
      ping.outlineMesh.discard();
      changed = this.pings.delete(seat);
    }
    relabel(this.names, nearestNames(names, rig), rig);
    const onScreen = [...tops].filter(([, top]) => rig.locate(top));
    relabel(
      this.pins,
      this.occlusion.visible(onScreen, (top) => rig.isHidden(top), performance.now()),
      rig,
    );
    this.changed = false;
    return changed;
  }

  labelSides(rig: CameraRig, spots: [SideName, Vector3][]): void {
    relabel(this.sides, spots, rig);
  }

  labelZones(rig: CameraRig, zones: readonly Zone[]): void {
    const spotOf = ({ box: [low, high] }: Zone): Vec3 => [
      (low[0] + high[0] + 1) / 2,
      Math.min(high[1] + 1, low[1] + ZONE_TAG_LAYERS),
      (low[2] + high[2] + 1) / 2,
    ];
    const named = zones.filter(({ name }) => name);
    relabel(
      this.zones,
      named.map((zone) => [zone, new Vector3(...rig.space.toDrawn(spotOf(zone)))]),
      rig,
    );
  }

  private moveTo({ grid, space }: ShownWorld): void {
    this.shownWorld = { grid, space };
    for (const outlineMesh of this.own) if (outlineMesh.visible) outlineMesh.layOut(this.shownWorld);
    for (const { outlineMesh } of this.pings.values()) outlineMesh.layOut(this.shownWorld);
    for (const { outlineMesh, goal } of this.others.values())
      goal.copy(outlineMesh.layOut(this.shownWorld).position);
    this.changed = true;
  }

  private addOutline(): OutlineMesh {
    const outlineMesh = new OutlineMesh();
    this.group.add(outlineMesh);
    return outlineMesh;
  }

  private remove(seat: number): void {
    this.others.get(seat)?.outlineMesh.discard();
    if (this.others.delete(seat)) this.changed = true;
  }
}

function nearestNames(names: [[number, boolean], Vector3][], rig: CameraRig): [[number, boolean], Vector3][] {
  if (names.length <= NAMED_PLAYERS.all) return names;
  // The sum is least along the line of sight, so the names keep to the middle of the picture.
  const rankOf = ([[, isPing], point]: (typeof names)[number]): number =>
    isPing ? 0 : point.distanceTo(rig.camera.position) + point.distanceTo(rig.target);
  const inView = names.filter(([, point]) => rig.locate(point));
  return inView.sort((a, b) => rankOf(a) - rankOf(b)).slice(0, NAMED_PLAYERS.nearest);
}

function relabel<Id>(labels: Signal<Label<Id>[]>, points: [Id, Vector3][], rig: CameraRig): void {
  const next = points.flatMap(([id, point]) => {
    const position = rig.locate(point);
    return position ? [{ id, ...position }] : [];
  });
  if (JSON.stringify(next) !== JSON.stringify(labels.value)) labels.value = next;
}

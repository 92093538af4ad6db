import { boundsOf } from '@spillway/shared/edits/shapes/shapes';
import type { BodyPose, Pose } from '@spillway/shared/sync/poses/pose';
import { PoseTrack } from '@spillway/shared/sync/poses/pose-track';
import { clampToWorld, type PoseSample } from '@spillway/shared/sync/poses/records';
import type { Cursor, Player } from '@spillway/shared/sync/protocol/protocol';
import { add, distance, scale, type Vec3 } from '@spillway/shared/vector';
import type { CameraRig } from '../camera/camera-rig';
import { MAX_FIGURES } from '../render/figures/figures';
import type { Markers } from '../render/overlays/markers';
import type { WorldView } from '../render/world-view';
import { NearestSeats } from './nearest-seats';

/** How many other players' cursors are drawn. Each is a mesh of its own. */
const MAX_CURSORS = 40;
const CHOOSE_EVERY_MS = 500;
/** A player with no body and no tool in hand ranks as this many voxels further off. */
const ONLOOKER_HANDICAP = 10_000;

interface OtherPlayersDeps {
  readonly markers: Markers;
  readonly view: WorldView | null;
  readonly rig: Pick<CameraRig, 'focus'>;
}

interface Other {
  track: PoseTrack | null;
  cursor: Cursor;
  /** The pose that was last drawn. */
  shown: Pose | null;
}

/**
 * Keeps the other players' poses and cursors, and hands them to the figures and the markers that draw them. Of a crowd,
 * only the nearest are drawn.
 */
export class OtherPlayers {
  private readonly others = new Map<number, Other>();
  private colors = new Map<number, number>();
  private readonly withCursor = new NearestSeats(MAX_CURSORS);
  /** One figure is kept for this player's own body. */
  private readonly withFigure = new NearestSeats(MAX_FIGURES - 1);
  private nextChoiceMs = 0;

  constructor(private readonly game: OtherPlayersDeps) {}

  /** Returns a player's pose as it is drawn, which is a little behind the latest. */
  poseOf(seat: number): Pose | null {
    return this.others.get(seat)?.shown ?? null;
  }

  /** Returns, in cells, where a player stands, or else points, or else looks. */
  spotOf(seat: number): Vec3 | undefined {
    const { view } = this.game;
    const { track, cursor } = this.others.get(seat) ?? {};
    if (!view || !cursor || isBody(track?.latest)) return track?.latest.position;
    // On a planet, the two ends of a line may be on different faces.
    const { shape } = cursor;
    const [low, high] = 'line' in shape ? [shape.line[1], shape.line[1]] : boundsOf(shape);
    return clampToWorld(view.world.grid, scale(add(add(low, high), [1, 1, 1]), 0.5));
  }

  /** Returns how far each player is from where this one looks, in voxels. Onlookers rank after all the others. */
  ranks(): Map<number, number> {
    const { view, rig } = this.game;
    const ranks = new Map<number, number>();
    if (!view) return ranks;
    const { grid, space } = view.world;
    const focus = space.toDrawn(clampToWorld(grid, rig.focus));
    for (const [seat, { track, cursor }] of this.others) {
      const spot = this.spotOf(seat);
      const handicap = cursor || isBody(track?.latest) ? 0 : ONLOOKER_HANDICAP;
      if (spot) ranks.set(seat, distance(space.toDrawn(spot), focus) + handicap);
    }
    return ranks;
  }

  setRoster(players: readonly Player[]): void {
    const before = this.colors;
    this.colors = new Map(players.map(({ seat, color }) => [seat, color]));
    for (const seat of this.others.keys()) if (before.get(seat) !== this.colors.get(seat)) this.mark(seat);
  }

  setCursor(seat: number, cursor: Cursor): void {
    this.otherIn(seat).cursor = cursor;
    this.mark(seat);
  }

  setPose(seat: number, sample: PoseSample | null, nowMs: number): void {
    const other = this.otherIn(seat);
    if (!sample) other.track = null;
    else if (other.track) other.track.push(sample, nowMs);
    else other.track = new PoseTrack(sample, nowMs);
    if (!other.cursor) this.mark(seat);
  }

  /** Forgets everybody, as seats mean nothing on another connection. */
  clear(): void {
    for (const seat of this.others.keys()) {
      this.game.markers.place(seat, null);
      this.game.view?.figures.set(seat, null);
    }
    this.others.clear();
    this.withCursor.clear();
    this.withFigure.clear();
  }

  update({ world, figures }: WorldView, nowMs: number): void {
    if (nowMs >= this.nextChoiceMs) this.chooseNearest(nowMs);
    for (const [seat, other] of this.others) {
      const color = this.colors.get(seat);
      const pose = (other.shown = color === undefined ? null : (other.track?.at(world, nowMs) ?? null));
      const body = isBody(pose) ? pose : null;
      figures.set(seat, this.withFigure.want(seat, body !== null) ? body : null, color);
    }
  }

  private chooseNearest(nowMs: number): void {
    this.nextChoiceMs = nowMs + CHOOSE_EVERY_MS;
    if (this.withCursor.hasRoomForAll && this.withFigure.hasRoomForAll) return;
    const ranks = this.ranks();
    this.withFigure.choose(ranks);
    for (const seat of this.withCursor.choose(ranks)) this.mark(seat);
  }

  private otherIn(seat: number): Other {
    const other = this.others.get(seat) ?? { track: null, cursor: null, shown: null };
    this.others.set(seat, other);
    return other;
  }

  private mark(seat: number): void {
    const cursor = this.cursorOf(seat);
    this.game.markers.place(seat, this.withCursor.want(seat, cursor !== null) ? cursor : null);
  }

  /** A player with no body and no tool in hand is a dot where they look, so that others can always find them. */
  private cursorOf(seat: number): Cursor {
    const { cursor, track } = this.otherIn(seat);
    const [color, pose] = [this.colors.get(seat), track?.latest];
    if (color === undefined) return null;
    if (cursor || pose?.stance !== 'camera') return cursor;
    const [x, y, z] = pose.position.map(Math.floor);
    return { shape: { sphere: [x, y, z], radius: 0 }, color };
  }
}

function isBody(pose?: Pose | null): pose is BodyPose {
  return !!pose && pose.stance !== 'camera';
}

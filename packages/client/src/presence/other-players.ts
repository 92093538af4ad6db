import type { BodyPose, Pose } from '@spillway/shared/sync/poses/pose';
import { PoseTrack } from '@spillway/shared/sync/poses/pose-track';
import type { PoseSample } from '@spillway/shared/sync/poses/records';
import type { Cursor, Player } from '@spillway/shared/sync/protocol/protocol';
import type { Markers } from '../render/overlays/markers';
import type { WorldView } from '../render/world-view';

interface Other {
  track: PoseTrack | null;
  cursor: Cursor;
  /** The pose that was last drawn. */
  shown: Pose | null;
}

/** Keeps the other players' poses and cursors, and hands them to the figures and the markers that draw them. */
export class OtherPlayers {
  private readonly others = new Map<number, Other>();
  private colors = new Map<number, number>();

  constructor(private readonly game: { readonly markers: Markers; readonly view: WorldView | null }) {}

  /** Returns a player's pose as it is drawn, which is a little behind the latest. */
  poseOf(seat: number): Pose | null {
    return this.others.get(seat)?.shown ?? null;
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
  }

  update({ world, figures }: WorldView, nowMs: number): void {
    for (const [seat, other] of this.others) {
      const color = this.colors.get(seat);
      const pose = (other.shown = color === undefined ? null : (other.track?.at(world, nowMs) ?? null));
      const body: BodyPose | null = pose?.stance === 'camera' ? null : pose;
      figures.set(seat, body, color);
    }
  }

  private otherIn(seat: number): Other {
    const other = this.others.get(seat) ?? { track: null, cursor: null, shown: null };
    this.others.set(seat, other);
    return other;
  }

  /** A player with no body and no tool in hand is a dot where they look, so that others can always find them. */
  private mark(seat: number): void {
    const { cursor, track } = this.otherIn(seat);
    const [color, pose] = [this.colors.get(seat), track?.latest];
    if (color === undefined) return this.game.markers.place(seat, null);
    if (cursor || pose?.stance !== 'camera') return this.game.markers.place(seat, cursor);
    const [x, y, z] = pose.position.map(Math.floor);
    this.game.markers.place(seat, { shape: { sphere: [x, y, z], radius: 0 }, color });
  }
}

import { LIMITS } from '@spillway/shared/limits';
import type { BodyPose } from '@spillway/shared/sync/poses/pose';
import { type Cursor, ToServer } from '@spillway/shared/sync/protocol/protocol';
import type { Replica, ReplicaEvents } from '@spillway/shared/sync/replica/replica';
import { rgbFromHex } from '@spillway/shared/voxels/palette';
import type { CameraRig } from '../camera/camera-rig';
import type { Engine } from '../engine/engine';
import type { Markers } from '../render/overlays/markers';
import type { Sound } from '../sound/sound';
import type { Status } from '../state/status';
import type { ViewState } from '../state/view-state';
import { bidiIsolated } from '../text/wording';
import type { ToolController } from '../tools/tool-controller';
import { playerColor } from './identity';

interface PresenceDeps {
  readonly status: Status;
  readonly viewState: ViewState;
  readonly markers: Markers;
  readonly sound: Pick<Sound, 'play'>;
  readonly replica: Replica<Engine>;
  readonly rig: Pick<CameraRig, 'focus'>;
  readonly tools: Pick<ToolController, 'preview' | 'tint' | 'toolName' | 'aim'>;
}

/** Shows the other players' cursors, chat and pings, and sends this player's cursor and focus to the server. */
export class Presence {
  /** This player's body, or null while they have none. Set it in every frame: it is sampled when a pose is due. */
  body: BodyPose | null = null;
  private lastSent = { cursor: '', focus: '' };

  constructor(private readonly game: PresenceDeps) {}

  get events(): Pick<ReplicaEvents<Engine>, 'players' | 'cursor' | 'said' | 'pinged'> {
    const { game } = this;
    const { status, markers, viewState } = game;
    return {
      players(players) {
        status.players.value = players;
        markers.keepOnly(players);
      },
      cursor(seat, cursor) {
        if (seat !== game.replica.seat) markers.place(seat, cursor);
      },
      said(line) {
        status.chat.value = [...status.chat.value.slice(1 - 4 * LIMITS.chatLines), line];
        if (viewState.panel.value !== 'Chat' && status.loading.value === null)
          status.notify(`${bidiIsolated(line.name)}: ${line.text}`);
      },
      pinged(seat, cell) {
        game.sound.play('ping', cell, seat === game.replica.seat);
        markers.ping(
          seat,
          cell,
          status.players.value.find((player) => player.seat === seat)?.color ?? 0xffffff,
        );
      },
    };
  }

  /** Forgets what was sent, because a new connection knows nothing of this player yet. */
  reset(): void {
    this.lastSent = { cursor: '', focus: '' };
  }

  /**
   * Sends the cursor and the focus if they have changed. When no tool shows an outline, the cursor is a dot where the
   * player looks, so that others can always find them.
   */
  publish(): void {
    const { rig, tools, replica } = this.game;
    // This player's own cursor can come back before the snapshot that says which seat is theirs, so it is removed here.
    this.game.markers.place(replica.seat, null);
    const [x, y, z] = rig.focus.map(Math.floor);
    const shape = tools.preview.value.outlines.at(0);
    const cursor: Cursor = shape
      ? { shape, color: rgbFromHex(tools.tint) }
      : { shape: { sphere: [x, y, z], radius: 0 }, color: playerColor.value };
    // In watch mode the water at the focus is sent first, and Measure needs the water under the pointer.
    const [focusX, , focusZ] = (tools.toolName.value === 'measure' && tools.aim.value?.air) || [x, y, z];
    const focus = [Math.floor(focusX / 16) * 16 + 8, Math.floor(focusZ / 16) * 16 + 8] as const;
    const current = { cursor: JSON.stringify(cursor), focus: focus.join() };
    if (current.cursor !== this.lastSent.cursor) replica.point(cursor);
    if (current.focus !== this.lastSent.focus) replica.send([ToServer.Focus, ...focus]);
    this.lastSent = current;
  }
}

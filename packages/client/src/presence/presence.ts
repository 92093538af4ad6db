import { LIMITS } from '@spillway/shared/limits';
import { PoseSender } from '@spillway/shared/sync/poses/pose-sender';
import { type Cursor, ToServer } from '@spillway/shared/sync/protocol/protocol';
import type { ReplicaEvents } from '@spillway/shared/sync/replica/replica-events';
import { rgbFromHex } from '@spillway/shared/voxels/palette';
import type { BodyState } from '../body/body-state';
import { cameraPoseOf } from '../camera/camera-pose';
import type { CameraRig } from '../camera/camera-rig';
import type { Engine } from '../engine/engine';
import type { Markers } from '../render/overlays/markers';
import type { WorldView } from '../render/world-view';
import { playerColor } from '../session/identity';
import type { PacedReplica } from '../session/paced-replica';
import type { Sound } from '../sound/sound';
import type { Status } from '../state/status';
import type { ViewState } from '../state/view-state';
import { bidiIsolated } from '../text/wording';
import type { ToolController } from '../tools/tool-controller';
import type { Following } from './following';
import { OtherPlayers } from './other-players';

interface PresenceDeps {
  readonly status: Status;
  readonly viewState: ViewState;
  readonly markers: Markers;
  readonly body: Pick<BodyState, 'pose' | 'isFigureSeen'>;
  readonly following: Pick<Following, 'onRoster' | 'onGathered' | 'parkedPose'>;
  readonly sound: Pick<Sound, 'play'>;
  readonly replica: PacedReplica;
  readonly rig: Pick<CameraRig, 'focus' | 'camera' | 'target'>;
  readonly view: WorldView | null;
  readonly tools: Pick<ToolController, 'preview' | 'tint' | 'toolName' | 'aim'>;
}

/** While no frame has come for this long, as in a hidden tab, poses are sent on a timer. */
const NO_FRAMES_MS = 300;

/** Shows the other players, their chat and their pings, and sends this player's pose, cursor and focus to the server. */
export class Presence {
  readonly others: OtherPlayers;
  private readonly poses = new PoseSender((record) => this.game.replica.send([ToServer.Pose, record]));
  private lastSent = { cursor: '', focus: '' };
  private lastFrameMs = -Infinity;

  constructor(private readonly game: PresenceDeps) {
    this.others = new OtherPlayers(game);
  }

  get events(): Pick<ReplicaEvents<Engine>, 'players' | 'cursor' | 'pose' | 'gathered' | 'said' | 'pinged'> {
    const { game, others } = this;
    const { status, markers, viewState } = game;
    return {
      players(players) {
        status.players.value = players;
        game.replica.spreadsFrames = players.length > LIMITS.crowd;
        others.setRoster(players);
        game.following.onRoster(players);
      },
      gathered: (seat) => game.following.onGathered(seat),
      cursor: (seat, cursor) => others.setCursor(seat, cursor),
      pose: (seat, sample) => others.setPose(seat, sample, performance.now()),
      said(line) {
        status.chat.value = [...status.chat.value.slice(1 - 4 * LIMITS.chatLines), line];
        // A crowd's chat would replace every other notice at once, so only its owners' lines become notices.
        const players = status.players.value;
        const isNotable =
          players.length <= LIMITS.crowd ||
          players.some(({ seat, role }) => seat === line.seat && role === 'owner');
        if (isNotable && viewState.panel.value !== 'Chat' && status.loading.value === null)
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

  /** Forgets what was sent and received, because a new connection knows nothing of this player yet. */
  reset(): void {
    this.lastSent = { cursor: '', focus: '' };
    this.poses.reset();
    this.others.clear();
  }

  /** Call this in every frame, once the camera is in place, so that a pose carries the time of its own frame. */
  afterFrame(nowMs: number): void {
    const { view, body, viewState } = this.game;
    view?.figures.set('own', body.isFigureSeen || viewState.map.value ? body.pose : null, playerColor.value);
    this.lastFrameMs = nowMs;
    this.sendPose(nowMs);
  }

  /** Sends the cursor and the focus if they have changed. */
  publish(): void {
    const { rig, tools, replica } = this.game;
    const shape = tools.preview.value.outlines.at(0);
    const cursor: Cursor = shape ? { shape, color: rgbFromHex(tools.tint) } : null;
    // In watch mode the water at the focus is sent first, and Measure needs the water under the pointer.
    const [focusX, , focusZ] = (tools.toolName.value === 'measure' && tools.aim.value?.air) || rig.focus;
    const focus = [Math.floor(focusX / 16) * 16 + 8, Math.floor(focusZ / 16) * 16 + 8] as const;
    const current = { cursor: JSON.stringify(cursor), focus: focus.join() };
    if (current.cursor !== this.lastSent.cursor) replica.point(cursor);
    if (current.focus !== this.lastSent.focus) replica.send([ToServer.Focus, ...focus]);
    this.lastSent = current;
    if (performance.now() - this.lastFrameMs > NO_FRAMES_MS) this.sendPose(performance.now());
  }

  private sendPose(nowMs: number): void {
    const { view, rig, body, following } = this.game;
    if (!view) return;
    const pose = body.pose ?? following.parkedPose ?? cameraPoseOf(rig, view.world.space);
    this.poses.update(view.world, pose, nowMs);
  }
}

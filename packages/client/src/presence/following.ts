import { signal } from '@preact/signals';
import { type BodyPose, bodyScaleOf, type CameraPose } from '@spillway/shared/sync/poses/pose';
import { type Player, ToServer } from '@spillway/shared/sync/protocol/protocol';
import type { Replica } from '@spillway/shared/sync/replica/replica';
import type { Vec3 } from '@spillway/shared/vector';
import { Vector3 } from 'three/webgpu';
import type { Boating } from '../boats/boating';
import type { DropIn } from '../body/drop-in';
import { cameraPoseOf } from '../camera/camera-pose';
import type { CameraRig } from '../camera/camera-rig';
import type { Pose } from '../camera/controls';
import { FollowCamera, type Followed } from '../camera/follow-camera';
import type { WorldView } from '../render/world-view';
import type { Status } from '../state/status';
import type { ViewState } from '../state/view-state';
import { bidiIsolated } from '../text/wording';
import type { OtherPlayers } from './other-players';

/** A player of whom no pose has come in this time has none, as a script has none. */
const WAIT_FOR_POSE_MS = 5000;

export interface FollowingDeps {
  readonly container: HTMLElement;
  readonly status: Status;
  readonly viewState: ViewState;
  readonly rig: CameraRig;
  readonly replica: Pick<Replica, 'send'>;
  readonly view: WorldView | null;
  readonly body: { readonly pose: BodyPose | null };
  readonly dropIn: Pick<DropIn, 'enterAt'>;
  readonly boating: Pick<Boating, 'board'>;
  readonly presence: { readonly others: Pick<OtherPlayers, 'poseOf'> };
}

/** An owner's call to gather: who made it, and where this player was before. */
interface Gathering {
  by: string;
  before: { camera: Pose; focus: Vec3; body: BodyPose | null };
}

/** Lends this player's camera to another player, at their own wish or at the owner's. */
export class Following {
  readonly player = signal<Player | null>(null);
  /** This lasts until the player has gone back or chosen to stay, even if they have moved the camera meanwhile. */
  readonly gathering = signal<Gathering | null>(null);
  /**
   * The pose that the others are sent meanwhile. It is where the player looked before, so that no camera can follow
   * itself through a ring of followers, and a gathered crowd sends nothing.
   */
  parkedPose: CameraPose | null = null;
  private waitedMs = 0;
  /** Whether a movement key has been down since before the following began. Only a new press ends it. */
  private isKeyStillDown = false;
  /** The seat that the server on this connection was told to put first. */
  private askedFor: number | null = null;

  constructor(private readonly game: FollowingDeps) {}

  private get isKeyDown(): boolean {
    return this.game.rig.thrust.some((part) => part !== 0);
  }

  start(player: Player): void {
    const { rig, viewState, view, container } = this.game;
    if (!view) return;
    const listening = new AbortController();
    viewState.flying.value = false;
    rig.drive(
      (eye) =>
        new FollowCamera(eye, rig.pose, {
          followed: () => this.followed(),
          isMotionReduced: () => view.sceneNodes.effects.reducedMotion,
          onPress: () => this.stop(),
          onStop: () => {
            listening.abort();
            this.parkedPose = null;
            this.choose(null);
          },
        }),
    );
    // This listens in the capture phase, so that the camera's controls are back in time for the same event.
    container.addEventListener('wheel', () => this.stop(), {
      capture: true,
      passive: true,
      signal: listening.signal,
    });
    this.parkedPose = cameraPoseOf(rig, view.world.space);
    this.waitedMs = 0;
    this.isKeyStillDown = this.isKeyDown;
    this.gathering.value = null;
    this.choose(player);
  }

  /** Leaves the camera where it is. */
  stop(): void {
    if (this.player.value) this.game.rig.stopDriver();
  }

  /** Asks everybody else to follow this player. */
  gather(): void {
    const { status, replica } = this.game;
    if (status.connection.value !== 'connected')
      return status.notify('Nobody can be gathered until the connection is back.');
    this.stop();
    replica.send([ToServer.Gather]);
  }

  onGathered(seat: number): void {
    const { status, rig, body, view } = this.game;
    const owner = status.players.value.find((player) => player.seat === seat);
    if (seat === status.seat.value)
      return status.notify('Everybody now follows you, until they move their own view.');
    if (!owner || !view) return;
    // A second call must not make the first one's view the place to go back to.
    const earlier = this.player.value && this.gathering.value?.before;
    const before = earlier ?? { camera: rig.pose, focus: rig.focus, body: body.pose };
    this.start(owner);
    this.gathering.value = { by: owner.name, before };
  }

  /** Returns to the view, the body or the boat that the player had before they were gathered. */
  goBack(): void {
    const { rig, dropIn, boating } = this.game;
    const before = this.gathering.value?.before;
    this.stay();
    if (!before) return;
    rig.frame(before.camera);
    rig.centreMap(before.focus);
    const { body } = before;
    if (body) void dropIn.enterAt(body).then(() => body.aboard && boating.board(body.aboard.boat));
  }

  stay(): void {
    this.gathering.value = null;
    this.stop();
  }

  /** Forgets what was sent, because a new connection does not know whom this player follows. */
  reset(): void {
    this.askedFor = null;
  }

  /** Finds the followed player again, who may have another seat after a reconnection. */
  onRoster(players: readonly Player[]): void {
    const { status } = this.game;
    const followed = this.player.value;
    if (!followed) return;
    const tabs = players.filter(({ id, seat }) => id === followed.id && seat !== status.seat.value);
    const found = tabs.find(({ seat }) => seat === followed.seat) ?? tabs.at(0);
    if (found) this.choose(found);
    else this.end(`${bidiIsolated(followed.name)} has left.`);
  }

  /** Call this in every frame, before the camera moves. */
  update(elapsedMs: number): void {
    const { rig, status, presence, viewState } = this.game;
    const player = this.player.value;
    if (!player) return;
    this.isKeyStillDown &&= this.isKeyDown;
    if (this.isKeyDown && !this.isKeyStillDown) return this.stop();
    const pose = presence.others.poseOf(player.seat);
    if (pose && viewState.map.value) rig.centreMap(pose.position);
    // A slow frame counts for little, as the pose may be waiting behind it.
    this.waitedMs =
      pose || status.connection.value !== 'connected' ? 0 : this.waitedMs + Math.min(elapsedMs, 250);
    if (this.waitedMs > WAIT_FOR_POSE_MS)
      this.end(`${bidiIsolated(player.name)} is not looking at the world.`);
  }

  private end(reason: string): void {
    this.stop();
    this.game.status.notify(reason);
  }

  private choose(player: Player | null): void {
    const seat = player?.seat ?? null;
    this.player.value = player;
    if (seat !== this.askedFor) this.game.replica.send([ToServer.Follow, seat]);
    this.askedFor = seat;
  }

  private followed(): Followed | null {
    const { view, presence, rig } = this.game;
    const pose = this.player.value && presence.others.poseOf(this.player.value.seat);
    if (!view || !pose) return null;
    const { space } = view.world;
    // On a planet's map a boat's mesh is in another space than the eye.
    const isOnFigure = pose.stance !== 'camera' && rig.space === space;
    const point = isOnFigure
      ? view.figures.feetOf(pose, space)
      : new Vector3(...space.toDrawn(pose.position));
    return { pose, point, scale: bodyScaleOf(space) };
  }
}

import { whyNotAllowed } from '@spillway/shared/challenges/allowed';
import { type Command, rightFor } from '@spillway/shared/edits/command';
import { SPOT_STEPS } from '@spillway/shared/particles/drop';
import type { Permissions } from '@spillway/shared/sync/protocol/access';
import { ToServer } from '@spillway/shared/sync/protocol/protocol';
import {
  Connection,
  type ConnectionState,
  JoinRefused,
  type Platform,
} from '@spillway/shared/sync/replica/connection';
import { scale } from '@spillway/shared/vector';
import type { World } from '@spillway/shared/world/world';
import { Boating } from '../boats/boating';
import { BodyState } from '../body/body-state';
import { DropIn } from '../body/drop-in';
import { CameraRig } from '../camera/camera-rig';
import { firstPoseOf } from '../camera/first-pose';
import { ChallengeSession } from '../challenges/challenge-session';
import type { Engine } from '../engine/engine';
import { catchDrops } from '../input/drop';
import { listenToKeys } from '../input/keys';
import { listenToPointer } from '../input/pointer';
import { Following } from '../presence/following';
import { Presence } from '../presence/presence';
import { Recorder } from '../recording/recorder';
import { Markers } from '../render/overlays/markers';
import { Stage } from '../render/stage';
import { WorldView } from '../render/world-view';
import { Sound } from '../sound/sound';
import { OptimisticSettings } from '../state/optimistic-settings';
import { Status } from '../state/status';
import { ViewState } from '../state/view-state';
import { recallCamera, rememberCamera } from '../storage/cameras';
import { Units } from '../text/units';
import { count } from '../text/wording';
import { outlinesOf } from '../tools/outlines';
import { ToolController } from '../tools/tool-controller';
import { prefetchLazyParts } from '../ui/widgets/lazy';
import { BASE } from './address';
import type { CommandSender } from './command-sender';
import { firstPicture, SMALL_WORLD_TILES } from './first-picture';
import { FloodMaps } from './flood-maps';
import { GraphicsSupervisor } from './graphics-supervisor';
import { createIdentity, playerColor, playerName } from './identity';
import { LinkedView } from './linked-view';
import { PacedReplica } from './paced-replica';
import { RecentWorldEntry } from './recent-world-entry';
import { api } from './requests';
import { askToResend, DAMAGE_NOTICE, describeRestore } from './restores';
import { ShareLinks } from './share-links';

const POLL_EVERY_MS = 100;

/** The limits of `PacedReplica`, by where the water is stepped. */
const PACING = {
  worker: { maxStepsInFlight: Infinity, maxBacklog: Infinity },
  gpu: { maxStepsInFlight: 32, maxBacklog: Infinity },
  softwareGpu: { maxStepsInFlight: 3, maxBacklog: 50 },
  // This page asks for watch mode before it takes a single step.
  server: { maxStepsInFlight: Infinity, maxBacklog: 0 },
};

const BROWSER_PLATFORM: Platform = {
  fetch: (url, init) => fetch(url, init),
  later(callback, ms) {
    const timer = setTimeout(callback, ms);
    return () => clearTimeout(timer);
  },
};

/**
 * Creates the parts of a world's page and wires them together: the replica, the connection, the renderer, the tools and
 * the input. Only the entry point and the root component import this class. Every other user declares an interface,
 * such as `ToolDeps`, with the members that it needs.
 */
export class Game implements CommandSender {
  readonly status = new Status();
  readonly supervisor = new GraphicsSupervisor(this.status.fallback);
  readonly viewState = new ViewState();
  readonly optimistic = new OptimisticSettings((command, stroke) => this.send(command, stroke));
  readonly replica: PacedReplica;
  readonly rig: CameraRig;
  readonly body: BodyState = new BodyState(() => this.rig.thrust);
  readonly tools = new ToolController(this);
  readonly dropIn: DropIn = new DropIn(this);
  readonly boating: Boating = new Boating(this);
  readonly linkedView: LinkedView = new LinkedView(this);
  readonly challenge = new ChallengeSession(this.status, this.tools, () =>
    api.challengeStart(this.shareLinks.secret),
  );
  readonly recorder = new Recorder(this);
  readonly markers = new Markers();
  readonly sound: Sound = new Sound(this);
  readonly recentEntry = new RecentWorldEntry(this);
  readonly shareLinks: ShareLinks;
  readonly floodMaps = new FloodMaps(this.viewState, (layer, count) =>
    api.floodMaps(this.shareLinks.secret, layer, count),
  );
  units = new Units({ scale: null });
  /** The stage and the view are replaced when the GPU or a worker fails. */
  stage: Stage | null = null;
  view: WorldView | null = null;
  private readonly connection: Connection;
  private readonly link: string;
  readonly following: Following = new Following(this);
  readonly presence: Presence = new Presence(this);
  private hasToldOfDamage = false;
  private hasFirstPicture = false;

  constructor(
    readonly container: HTMLElement,
    readonly secret: string,
  ) {
    const { status } = this;
    this.link = `${BASE}/#${secret}`;
    this.shareLinks = new ShareLinks(secret, (info, latest) => this.recentEntry.keep(info, latest));
    this.rig = new CameraRig(container, () => this.view);
    this.replica = new PacedReplica((slots) => (this.stage as Stage).graphics.createEngine(slots), {
      world: (world) => this.showWorld(world),
      progress: (reason, loaded, total) => {
        // A snapshot skips the commands before it.
        if (loaded === total) this.floodMaps.invalidate();
        if (reason === 'join') this.onJoinProgress(loaded, total);
        if (reason === 'repair' && loaded === total)
          this.supervisor.noteRepair((this.stage as Stage).graphics);
        if (this.view) this.view.animator.dirty = true;
        this.updateStatus();
      },
      command: (command, seat) => {
        if (seat !== this.replica.seat) this.sound.hear(command, false);
        this.view?.animator.emitFor(command);
        if (command.tool === 'break') this.tellOwnerOfDamage();
        if (command.tool === 'storm' || command.tool === 'recordFlood') this.floodMaps.invalidate();
      },
      dropped: (drop) => {
        // A hidden tab moves no tracers, and would show them long after they were dropped.
        if (!document.hidden) this.view?.animator.drop(drop);
        for (const spot of drop[3]) this.sound.play('drip', scale(spot, 1 / SPOT_STEPS), false);
      },
      frame: () => this.updateStatus(),
      ...this.presence.events,
      crews: (crews) => (this.boating.crews.value = crews),
      permissions: (permissions) => this.applyPermissions(permissions),
      restored: (restore) => status.notify(describeRestore(restore)),
      refused: (reason) => status.notify(reason),
    });
    this.replica.outbox.askToResend = askToResend;
    this.connection = new Connection(this.link, createIdentity(), this.replica, BROWSER_PLATFORM);
    this.connection.onState = (state, error) => this.onConnectionState(state, error);
  }

  async start(): Promise<void> {
    // This comes first, so that an owner's secret leaves the address bar before the world has loaded.
    this.refreshShareLinks();
    addEventListener('hashchange', () => this.refreshShareLinks());
    try {
      await this.openStage();
      await this.connection.open({ keepTrying: true });
    } catch (error) {
      return this.fail(error as Error);
    }
    listenToPointer(this.container, this.rig, this.tools);
    listenToKeys(this);
    this.sound.start();
    setInterval(() => this.poll(), POLL_EVERY_MS);
    addEventListener('beforeunload', (event) => {
      if (this.replica.outbox.commands.length > 0) event.preventDefault();
    });
    document.addEventListener('visibilitychange', () => document.hidden && this.recentEntry.saveThumbnail());
    catchDrops(this.viewState.importing);
  }

  async send(command: Command, stroke?: number): Promise<boolean> {
    try {
      const challenge = this.status.challenge.peek();
      const denial =
        this.status.whyNoRight(rightFor(command)) ?? (challenge && whyNotAllowed(challenge, command));
      if (denial) throw new Error(denial);
      this.sound.hear(command, true);
      await this.replica.outbox.add(command, stroke);
      return true;
    } catch (error) {
      this.status.notify((error as Error).message);
      return false;
    }
  }

  stepOnce(): void {
    void this.send({ tool: 'step', count: 1 });
  }

  undoOrRedo(tool: 'undo' | 'redo'): void {
    // Picking something up is the player's latest action but is not a stroke yet, so undo cancels only that.
    if (tool === 'undo' && this.tools.selection.isBusy) return this.tools.selection.cancel();
    if (tool === 'undo' && this.tools.path.points.value.length > 0) return this.tools.path.takeBack();
    // Only the server knows what a stroke replaced. Offline, presses would show nothing and later all apply at once.
    if (this.status.connection.value !== 'connected')
      return this.status.notify(`There is no ${tool} until the connection is back.`);
    this.tools.cancelAll();
    // A preview would hide the voxels that the undo or redo restores.
    this.tools.move(null);
    void this.send({ tool }, this.tools.beginStroke());
  }

  setIdentity(name: string, color: number): void {
    Object.assign(this.connection.identity, { name, color });
    [playerName.value, playerColor.value] = [name, color];
    this.replica.send([ToServer.Rename, name, color]);
  }

  goTo(seat: number): void {
    const pose = this.presence.others.poseOf(seat);
    const spot = pose && pose.stance !== 'camera' ? pose.position : this.presence.others.spotOf(seat);
    if (spot) this.rig.visit(spot);
    else this.status.notify('That player is not looking at the world.');
  }

  prefetch(): Promise<void> {
    return prefetchLazyParts();
  }

  takePicture(): Promise<Blob> {
    return (this.stage as Stage).takePicture();
  }

  private onConnectionState(state: ConnectionState, error?: Error): void {
    const { status, replica } = this;
    if (state === 'closed' && error) this.fail(error);
    if (state === 'connected' && status.spec.value) {
      const waiting = replica.outbox.commands.length;
      status.notify(`Connected again.${waiting > 0 ? ` Sending ${count(waiting, 'edit')}.` : ''}`);
    }
    if (state === 'connected') this.refreshShareLinks();
    if (state === 'connected') this.floodMaps.invalidate();
    status.connection.value = state;
    status.hindrance.value = error?.message ?? null;
    this.presence.reset();
    this.following.reset();
    this.boating.reset();
  }

  /** A failure is not reported, because the connection shows the same problem and this runs again on reconnecting. */
  private refreshShareLinks(): void {
    this.shareLinks.refresh().catch(() => undefined);
  }

  private tellOwnerOfDamage(): void {
    if (this.hasToldOfDamage || this.status.phase.value || this.status.permissions.value?.role !== 'owner')
      return;
    this.hasToldOfDamage = true;
    this.status.notify(DAMAGE_NOTICE);
  }

  private fail(error: Error): void {
    const lostEdits = this.replica.outbox.commands.length;
    const httpStatus = error instanceof JoinRefused ? error.status : null;
    this.status.failure.value ??= { message: error.message, httpStatus, lostEdits };
    this.recorder.stop();
    this.stage?.stop();
  }

  private applyPermissions(permissions: Permissions): void {
    const { status } = this;
    const wasDenied = status.permissions.value !== null && status.whyNoRight('edit') !== null;
    status.permissions.value = permissions;
    document.title = `${permissions.name} · Spillway`;
    this.recentEntry.rename(permissions.name);
    if (status.whyNoRight('edit')) this.tools.cancelAll();
    else if (wasDenied) status.notify('You can edit again.');
  }

  private async openStage(): Promise<void> {
    const graphics = await this.supervisor.open();
    this.stage = new Stage(this.container, graphics, this.rig, this.markers, this.viewState, {
      outlines: () => outlinesOf(this.tools),
      previewedEdits: () => this.tools.preview.value.edits,
      fixtures: () => this.optimistic.fixtures.value,
      zones: () => this.challenge.zones.value,
      // A video holds its last frame while the world loads again.
      sink: () => (this.status.loading.value === null ? this.recorder.current.value : null),
      movePlayers: (view, nowMs, elapsedMs) => {
        this.presence.others.update(view, nowMs);
        this.following.update(elapsedMs);
      },
      cameraMoved: (nowMs) => this.presence.afterFrame(nowMs),
    });
    const { water } = graphics.mode;
    Object.assign(this.replica, PACING[water === 'gpu' && graphics.software ? 'softwareGpu' : water]);
    this.status.graphics.value = graphics;
    this.supervisor
      .untilObsolete(graphics)
      .then(() => this.recover())
      .catch((error: unknown) => this.connection.close(error as Error));
  }

  /** Replaces the graphics. The water was lost with the old ones, so the replica joins again. Unsent edits are kept. */
  private async recover(): Promise<void> {
    this.status.notify('The graphics were reset. Reloading the water…');
    const lost = this.stage;
    lost?.stop();
    await this.openStage();
    this.view?.dispose();
    this.view = null;
    lost?.dispose();
    this.replica.restart();
  }

  private showWorld(world: World<Engine>): void {
    const stage = this.stage as Stage;
    this.view?.dispose();
    this.view = new WorldView(world, this.replica.outbox, this.viewState, stage.graphics);
    stage.show(this.view);
    if (!stage.graphics.software) this.sound.prepare();
    if (!this.status.spec.value) {
      this.rig.enter(world, recallCamera(this.link) ?? firstPoseOf(world, innerWidth / innerHeight));
      this.linkedView.poll();
      if (world.grid.globe) this.tools.adaptToPlanet(world.grid.globe.side);
      if (world.spec.origin.generator === 'empty') this.tools.prefer('build');
      if (['flume', 'stream-table', 'catchment'].includes(world.spec.origin.generator))
        this.tools.prefer('look');
      if (world.spec.origin.generator === 'beach') this.tools.prefer('sand');
      this.recentEntry.noteTerrain(world.spec.origin.generator);
    }
    this.units = new Units(world.spec);
    this.status.spec.value = world.spec;
    // The focus is sent at once, because the server sends the tiles near it first.
    this.presence.publish();
  }

  private onJoinProgress(loaded: number, total: number): void {
    const { status, replica, view, stage } = this;
    status.loading.value = loaded < total ? loaded / total : null;
    // On a fast connection, loading the remaining tiles would take the cores that the first picture needs.
    if (view && stage && loaded > 0 && total > SMALL_WORLD_TILES)
      replica.tileHold ??= firstPicture(view, stage);
  }

  private poll(): void {
    const { status, replica } = this;
    if (!this.view || status.failure.value) return;
    this.linkedView.poll();
    this.boating.poll();
    if (this.view.terrain.settled) void this.dropIn.load();
    this.presence.publish();
    const mayEdit = !status.whyDenied('edit');
    status.canUndo.value = mayEdit && replica.history.undo > 0;
    status.canRedo.value = mayEdit && replica.history.redo > 0;
    status.waitingEdits.value = replica.outbox.commands.length;
    void this.floodMaps.follow(this.view.world, performance.now());
    this.challenge.poll(this.view.world, performance.now());
    this.noteFirstPicture();
    rememberCamera(this.link, this.rig.pose);
  }

  /** Marks the first picture on the page's timeline, and then loads the code that it did not need. */
  private noteFirstPicture(): void {
    const { stage, view, status } = this;
    if (this.hasFirstPicture || !stage?.hasShownWorld || !view?.terrain.settled || status.loading.value === 0)
      return;
    // A browser may never try again to load a module that it failed to fetch.
    if (status.connection.value !== 'connected') return;
    this.hasFirstPicture = true;
    performance.mark('first-picture');
    void this.prefetch();
  }

  private updateStatus(): void {
    const { status, replica } = this;
    if (replica.world) this.optimistic.follow(replica.world);
    if (replica.world) this.challenge.follow(replica.world.challenge);
    status.seat.value = replica.seat;
    status.watching.value = replica.watching;
    status.pacePercent.value = replica.stats.pacePercent;
  }
}

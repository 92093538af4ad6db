import type { Command } from '@spillway/shared/edits/command';
import { Connection, type Platform } from '@spillway/shared/sync/connection';
import { type Cursor, ToServer } from '@spillway/shared/sync/protocol';
import type { World } from '@spillway/shared/world/world';
import type { Engine } from '../engine/engine';
import { Brush } from '../input/brush';
import { CameraRig } from '../input/camera-rig';
import { listenToKeys } from '../input/keys';
import { listenToPointer } from '../input/pointer';
import { openGraphics } from '../view/graphics';
import { Markers } from '../view/markers';
import { Stage } from '../view/stage';
import { WorldView } from '../view/world-view';
import { Dials } from './dials';
import { createIdentity, playerName } from './identity';
import { Measures } from './measures';
import { Outlook } from './outlook';
import { PacedReplica } from './paced-replica';
import { Status } from './status';

const PRESENCE_EVERY_MS = 100;

const PACES = {
  worker: { stepsAtOnce: Infinity, patience: Infinity },
  gpu: { stepsAtOnce: 32, patience: Infinity },
  softwareGpu: { stepsAtOnce: 3, patience: 50 },
};

const BROWSER: Platform = {
  fetch: (url, init) => fetch(url, init),
  later(callback, ms) {
    const timer = setTimeout(callback, ms);
    return () => clearTimeout(timer);
  },
};

/** Ties a page to a world: the replica, the line to the server, the picture and the player's hands. */
export class Game {
  readonly status = new Status();
  readonly outlook = new Outlook();
  readonly dials = new Dials((command) => this.send(command));
  readonly replica: PacedReplica;
  readonly rig: CameraRig;
  readonly brush: Brush;
  readonly markers = new Markers();
  measures = new Measures({ scale: null });
  /** Both are replaced when the GPU is lost. */
  stage: Stage | null = null;
  view: WorldView | null = null;
  private readonly connection: Connection;
  private speedBeforePause = 1;
  private told = { cursor: '', focus: '' };

  constructor(
    private readonly container: HTMLElement,
    readonly link: string,
  ) {
    const { status } = this;
    this.rig = new CameraRig(container, () => this.view?.voxels);
    this.brush = new Brush(this);
    this.replica = new PacedReplica((slots) => (this.stage as Stage).graphics.createEngine(slots), {
      world: (world) => this.show(world),
      progress: (reason, loaded, total) => {
        if (reason === 'join') status.loading.value = loaded < total ? loaded / total : null;
        if (this.view) this.view.animator.stirred = true;
        this.refresh();
      },
      command: (command) => this.view?.animator.foresee(command),
      frame: () => this.refresh(),
      players: (players) => {
        status.players.value = players;
        this.markers.keepOnly(players);
      },
      cursor: (seat, cursor) => {
        if (seat !== this.replica.seat) this.markers.place(seat, cursor);
      },
      refused: (reason) => status.notify(reason),
    });
    this.connection = new Connection(link, createIdentity(), this.replica, BROWSER);
    this.connection.onState = (state, error) => {
      status.connection.value = state;
      this.told = { cursor: '', focus: '' };
      if (error) status.failure.value = error.message;
    };
  }

  async start(): Promise<void> {
    try {
      if (!new URL(this.link).hash)
        throw new Error('This address has no world in it. Ask the host for the whole link.');
      await this.openStage();
      await this.connection.open();
    } catch (error) {
      this.status.failure.value = (error as Error).message;
      return;
    }
    listenToPointer(this.container, this.rig, this.brush);
    listenToKeys(this);
    setInterval(() => this.sharePresence(), PRESENCE_EVERY_MS);
  }

  /** Shows at once. If the server refuses it, it is taken back and the player is told why. */
  send(command: Command, stroke?: number): Promise<void> {
    return this.replica.outbox
      .add(command, stroke)
      .catch((error: unknown) => this.status.notify((error as Error).message));
  }

  togglePause(): void {
    const { speed } = this.dials.settings.value;
    if (speed > 0) this.speedBeforePause = speed;
    this.dials.configure({ speed: speed > 0 ? 0 : this.speedBeforePause });
  }

  stepOnce(): void {
    void this.send({ tool: 'step', count: 1 });
  }

  rename(name: string): void {
    playerName.value = this.connection.identity.name = name;
    this.replica.send([ToServer.Rename, name]);
  }

  private async openStage(): Promise<void> {
    const graphics = await openGraphics();
    this.stage = new Stage(this.container, graphics, this.rig, this.markers, this.outlook);
    Object.assign(
      this.replica,
      PACES[graphics.backend === 'WebGL2' ? 'worker' : graphics.software ? 'softwareGpu' : 'gpu'],
    );
    this.status.graphics.value = graphics;
    void graphics.lost.then(() => this.recover());
  }

  /** The water went with the device, so the replica joins afresh. Edits that wait are kept. */
  private async recover(): Promise<void> {
    this.status.notify('The graphics were reset. Reloading the water…');
    const lost = this.stage;
    lost?.stop();
    try {
      await this.openStage();
    } catch (error) {
      return this.connection.close(error as Error);
    }
    this.view?.dispose();
    this.view = null;
    lost?.dispose();
    this.replica.restart();
  }

  private show(world: World<Engine>): void {
    const stage = this.stage as Stage;
    this.view?.dispose();
    this.view = new WorldView(world, this.replica.outbox, this.outlook, stage);
    stage.show(this.view);
    if (!this.status.charter.value) this.rig.frame(world.grid.size);
    this.measures = new Measures(world.charter);
    this.status.charter.value = world.charter;
    document.title = `${world.charter.name} · Spillway`;
  }

  private refresh(): void {
    const { status, replica } = this;
    if (replica.world) this.dials.follow(replica.world);
    status.seat.value = replica.seat;
    status.watching.value = replica.watching;
    status.pacePercent.value = replica.stats.pacePercent;
  }

  private sharePresence(): void {
    const { x, z } = this.rig.target;
    const cursor: Cursor = this.brush.cursor;
    const focus = [Math.round(x / 16) * 16, Math.round(z / 16) * 16] as const;
    const telling = { cursor: JSON.stringify(cursor), focus: focus.join() };
    if (telling.cursor !== this.told.cursor) this.replica.send([ToServer.Cursor, cursor]);
    if (telling.focus !== this.told.focus) this.replica.send([ToServer.Focus, ...focus]);
    this.told = telling;
  }
}

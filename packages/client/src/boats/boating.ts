import { computed, signal } from '@preact/signals';
import { LIMITS } from '@spillway/shared/limits';
import { bodyScaleOf, directionOf, EYE_HEIGHT } from '@spillway/shared/sync/poses/pose';
import { whyNoHelm } from '@spillway/shared/sync/protocol/access';
import { type Crew, ToServer } from '@spillway/shared/sync/protocol/protocol';
import type { Replica } from '@spillway/shared/sync/replica/replica';
import { Vector3 } from 'three/webgpu';
import type { BodyState, Carrier } from '../body/body-state';
import type { DropIn } from '../body/drop-in';
import { HULL } from '../body/hulls';
import type { CameraRig } from '../camera/camera-rig';
import { hasLineOfSight } from '../camera/picking/sightline';
import type { WorldView } from '../render/world-view';
import type { Status } from '../state/status';
import type { ViewState } from '../state/view-state';
import { helmOf, HelmSender } from './helm-sender';
import { landingFrom } from './landing';

/** A body boards a boat that it heads for from this near. Since it got off, it must have stopped or been `clear` of it. */
const BOARDING = { level: 1.9, vertical: 2.6, clear: 2.4 };
/** A player whom the server does not list as aboard asks again after this long, as after a lost connection. */
const ASK_AGAIN_MS = 2000;
/** How far down a player looks who boards from the boat's panel, in radians. */
const FIRST_PITCH = -0.3;

export interface BoatingDeps {
  readonly status: Status;
  readonly viewState: ViewState;
  readonly replica: Pick<Replica, 'send'>;
  readonly rig: Pick<CameraRig, 'ground' | 'space'>;
  readonly body: BodyState;
  readonly dropIn: DropIn;
  readonly view: WorldView | null;
}

/** Takes this player's body aboard a boat and off again, and turns their movement keys into orders to its helm. */
export class Boating implements Carrier {
  /** Who is aboard which boat, as the server last said. */
  readonly crews = signal<Crew[]>([]);
  /** The crew of this player's boat. Until the server lists them, it is what the server is expected to say. */
  readonly crew = computed((): Crew | null => {
    const [boat, seat] = [this.game.viewState.aboard.value, this.game.status.seat.value];
    if (boat === null) return null;
    const [, helmsman, seats] = this.crewOf(boat);
    if (seats.includes(seat)) return [boat, helmsman, seats];
    return [boat, helmsman < 0 && !this.whyNoHelm ? seat : helmsman, [...seats, seat]];
  });
  private readonly sender = new HelmSender((helm) => this.game.replica.send([ToServer.Steer, ...helm]));
  private askedMs = -Infinity;
  private justLeft: string | null = null;

  constructor(private readonly game: BoatingDeps) {}

  get whyNoHelm(): string | null {
    const { permissions, phase } = this.game.status;
    return permissions.value && whyNoHelm(permissions.value, phase.value !== undefined);
  }

  crewOf(boat: string): Crew {
    return this.crews.value.find(([id]) => id === boat) ?? [boat, -1, []];
  }

  /** Whether a boat has no room for this player. */
  isFull(boat: string): boolean {
    const others = this.crewOf(boat)[2].filter((seat) => seat !== this.game.status.seat.value);
    return others.length >= LIMITS.crew.size;
  }

  /** Boards a boat from anywhere. A player who has no body gets one, and sees the boat from behind. */
  async board(boat: string): Promise<void> {
    const { body, dropIn, viewState, view } = this.game;
    const state = view?.world.states.of('boat').get(boat);
    if (!state) return;
    viewState.selected.value = null;
    viewState.map.value = false;
    if (!body.isIn.value) {
      await dropIn.enterAt({
        position: state.position,
        heading: Math.atan2(...state.bow),
        pitch: FIRST_PITCH,
      });
      dropIn.walk.value?.toggleBehind();
    }
    if (body.isIn.value) this.sitIn(boat);
  }

  getOff(): void {
    this.game.body.carrier = null;
    this.onDrop();
  }

  /** The server gives the helm to the next aboard who may steer. */
  handOver(): void {
    this.ask();
  }

  /** Forgets the crews, as seats mean nothing on another connection. */
  reset(): void {
    this.crews.value = [];
    this.askedMs = -Infinity;
  }

  /** Call this several times a second. */
  poll(): void {
    const { status, viewState, view } = this.game;
    const boat = viewState.aboard.value;
    if (view) view.fixtureMeshes.crewed = new Set([...this.crews.value.map(([id]) => id), boat]);
    if (boat === null) return this.boardIfAlongside();
    if (this.isFull(boat)) return this.getOff();
    const isListed = this.crewOf(boat)[2].includes(status.seat.value);
    if (!isListed && performance.now() > this.askedMs + ASK_AGAIN_MS) this.ask();
  }

  seat(): ReturnType<Carrier['seat']> {
    const { status, viewState, body, view, rig } = this.game;
    const [boat, helmsman, seats] = this.crew.value ?? ['', -1, []];
    const [mesh, state] = [view?.fixtureMeshes.meshOf(boat), view?.world.states.of('boat').get(boat)];
    if (!view || !mesh || !state) return null;
    const own = status.seat.value;
    // On the map the keys move the map.
    const helm = helmOf(viewState.map.value ? { forward: 0, right: 0 } : body.intent);
    const steers = helmsman === own && status.connection.value === 'connected';
    if (steers) this.sender.update(helm, performance.now());
    else this.sender.reset();
    view.fixtureMeshes.ownHelm = steers ? { boat, helm } : null;

    // The helmsman sits at the stern, by the motor.
    const aboard = {
      boat,
      place: [...new Set([helmsman, ...seats])].filter((seat) => seat >= 0).indexOf(own),
    };
    const { space } = view.world;
    const { position, bow } = state;
    // On a planet's map the boat's mesh is in another space than the body.
    if (rig.space !== space && space.radiusAt) {
      const forward = directionOf(space, position, { heading: Math.atan2(...bow), pitch: 0 });
      return { position: space.toDrawn(position), forward, aboard };
    }
    const feet = view.figures.feetOf({ position, aboard }, space);
    return { position: feet.toArray(), forward: mesh.getWorldDirection(new Vector3()).toArray(), aboard };
  }

  onDrop(): void {
    const { viewState, replica, view, rig, dropIn } = this.game;
    const boat = (this.justLeft = viewState.aboard.value);
    viewState.aboard.value = null;
    replica.send([ToServer.Board, null]);
    if (view) view.fixtureMeshes.ownHelm = null;
    const [state, ground] = [view?.world.states.of('boat').get(boat ?? ''), rig.ground];
    if (state && ground)
      dropIn.walk.value?.walker.moveTo(ground, landingFrom(ground, state.position, state.bow));
  }

  private sitIn(boat: string): void {
    this.game.viewState.aboard.value = boat;
    this.game.body.carrier = this;
    this.ask();
  }

  private ask(): void {
    this.askedMs = performance.now();
    this.sender.reset();
    this.game.replica.send([ToServer.Board, this.game.viewState.aboard.value]);
  }

  private boardIfAlongside(): void {
    const { body, view, viewState } = this.game;
    const { pose, intent } = body;
    if (!pose || !view || viewState.map.value) return;
    const { space, states } = view.world;
    const scale = bodyScaleOf(space);
    const feet = new Vector3(...space.toDrawn(pose.position));
    const up = new Vector3(...space.frameAt(pose.position)[1]);
    const ahead = new Vector3(...directionOf(space, pose.position, { heading: pose.heading, pitch: 0 }));
    const way = ahead.clone().cross(up).multiplyScalar(intent.right).addScaledVector(ahead, intent.forward);
    for (const [boat, { position }] of states.of('boat')) {
      const middle = new Vector3(...space.toDrawn(position));
      const offset = middle.clone().sub(feet);
      const rise = offset.dot(up);
      const distance = offset.projectOnPlane(up).length();
      if (boat === this.justLeft && (distance > BOARDING.clear || way.lengthSq() === 0)) this.justLeft = null;
      const isNear = distance < BOARDING.level && Math.abs(rise) < BOARDING.vertical;
      const isHeadedFor = way.dot(offset) > 0.5 * distance;
      if (!isNear || !isHeadedFor || boat === this.justLeft || this.isFull(boat)) continue;
      // A boat that is under a bridge, or behind a wall, takes nobody through it.
      const eyes = feet.clone().addScaledVector(up, EYE_HEIGHT * scale);
      const deck = middle.addScaledVector(up, HULL.deck * scale);
      if (hasLineOfSight(view.voxels, view.prediction.palette, space, eyes, deck)) return this.sitIn(boat);
    }
  }
}

import { signal } from '@preact/signals';
import type { BodyPose } from '@spillway/shared/sync/poses/pose';
import { clamp, type Vec3 } from '@spillway/shared/vector';

/** What the player asks for with the keys, the stick and the buttons. Each number is from −1 to 1. */
export interface MoveIntent {
  right: number;
  forward: number;
  /** Positive jumps or swims up, and negative dives. */
  up: number;
  runs: boolean;
}

/** How much of a body is in the water. A swimmer's eyes are over the surface, unless it is `submerged`. */
export type Wetness = 'dry' | 'wading' | 'swimming' | 'submerged';

/** Something that a body does and that can be heard. */
export interface BodyEvent {
  /** `step` is a footfall, `stroke` a swimmer's, `land` the end of a fall on ground, and `splash` one in water. */
  kind: 'step' | 'stroke' | 'jump' | 'land' | 'splash';
  /** How hard it is, from 0 to 1. */
  strength: number;
}

/** Something that carries a body, such as a boat. The body does not walk meanwhile, but can look round and use tools. */
export interface Carrier {
  /**
   * Returns where the feet are and which way the carrier points, in drawn space. The view turns with the carrier. This is
   * called once a frame, after the fixtures have moved. Null drops the body where it is.
   */
  seat(): { position: Vec3; forward: Vec3; aboard?: BodyPose['aboard'] } | null;
  /** Called when the carrier loses the body: the player jumped off or left the body, or `seat` returned null. */
  onDrop?(): void;
}

/**
 * What the rest of the page knows of this player's body, as `game.body`. Read `pose` and `wetness` in any frame, `listen`
 * for steps and splashes, steer by `intent`, and set `carrier` to carry the body.
 */
export class BodyState {
  readonly isIn = signal(false);
  /** The pose in this frame, or null while the player has no body. */
  pose: BodyPose | null = null;
  wetness: Wetness = 'dry';
  /** Whether the current has taken the body off its feet. */
  isSwept = false;
  /** Whether the camera is outside the body, so that the player's own figure is to be drawn. */
  isFigureSeen = false;
  /** While this is set and the player is in a body, the body goes where the carrier does. */
  carrier: Carrier | null = null;
  /** What the stick and the buttons ask for, and the keys that only a body has. */
  readonly held: MoveIntent = { right: 0, forward: 0, up: 0, runs: false };
  private readonly listeners = new Set<(event: BodyEvent) => void>();

  /** `thrust` returns what the camera's keys ask for: right, up and forward. */
  constructor(private readonly thrust: () => Vec3) {}

  /** What the player asks for now. The keys count with or without a body. */
  get intent(): MoveIntent {
    const { held } = this;
    const [right, up, forward] = this.thrust();
    return {
      right: clamp(right + held.right, -1, 1),
      forward: clamp(forward + held.forward, -1, 1),
      up: clamp(up + held.up, -1, 1),
      runs: held.runs,
    };
  }

  /** Returns a function that ends the listening. */
  listen(listener: (event: BodyEvent) => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  emit(event: BodyEvent): void {
    for (const listener of this.listeners) listener(event);
  }
}

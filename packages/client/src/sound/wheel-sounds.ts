import { PADDLES, TOP_SPIN, WHEEL_RADIUS } from '../fixtures/machines';
import type { Placement } from './hearing';
import type { Mixer } from './mixer';

/** Only the loudest few wheels are heard. */
const MAX_WHEELS = 2;
/** A wheel that turns more slowly than this, in radians a second, is silent. */
const LEAST_SPIN = 0.05;
/** Paddles are scheduled this far ahead, so that they keep their beat when an update is late. */
const AHEAD_SECONDS = 0.25;

export interface TurningWheel {
  id: string;
  /** The speed of the current that drives it, in voxels a second. */
  speed: number;
  placement: Placement;
}

/** A wheel slaps the water with each paddle, harder as it turns faster, and its axle creaks once in each turn. */
export class WheelSounds {
  /** The time and the number of the last paddle that was scheduled for each wheel. */
  private beats = new Map<string, { time: number; paddle: number }>();

  constructor(private readonly mixer: Pick<Mixer, 'now' | 'play'>) {}

  update(wheels: readonly TurningWheel[]): void {
    const { mixer } = this;
    const { now } = mixer;
    const heard = wheels
      .filter(({ speed }) => speed > LEAST_SPIN * WHEEL_RADIUS)
      .sort((a, b) => b.placement.gain - a.placement.gain)
      .slice(0, MAX_WHEELS);
    this.beats = new Map(
      heard.map(({ id, speed, placement }) => {
        const spin = Math.min(speed / WHEEL_RADIUS, TOP_SPIN);
        const gap = (2 * Math.PI) / PADDLES / spin;
        const scaled = { ...placement, gain: placement.gain * Math.sqrt(spin / TOP_SPIN) };
        let { time, paddle } = this.beats.get(id) ?? { time: -Infinity, paddle: 0 };
        while (time + gap < now + AHEAD_SECONDS) {
          time = Math.max(now, time + gap);
          mixer.play('paddle', scaled, time - now);
          if (++paddle % PADDLES === 0) mixer.play('creak', scaled, time - now);
        }
        return [id, { time, paddle }];
      }),
    );
  }
}

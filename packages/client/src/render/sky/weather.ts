import { ruleScaleOf } from '@spillway/shared/world/scale';
import { DEFAULT_TIME_OF_DAY, hourAt } from '@spillway/shared/world/time-of-day';
import type { World } from '@spillway/shared/world/world';

/** The rain that covers half of the sky: in the rules' units, and in a real place in millimetres an hour. */
const HALF_OVERCAST = { rain: 5, millimetresPerHour: 2 };
/** The time constants with which the drawn hour and cloud cover follow the world's. */
const [HOUR_EASE_MS, OVERCAST_EASE_MS] = [200, 1200];
/** Smaller differences than these cannot be seen. */
const [HOUR_TOLERANCE, OVERCAST_TOLERANCE] = [0.002, 0.004];

export type WeatherSource = Pick<World, 'settings' | 'tick' | 'rain' | 'spec'>;

/** The hour and the cloud cover that are drawn. They ease toward the world's. */
export class Weather {
  hour = DEFAULT_TIME_OF_DAY.hour;
  /** The cloud cover, from 0 to 1. */
  overcast = 0;
  settled = true;

  constructor(private readonly world: WeatherSource) {
    this.update(Infinity);
  }

  /** Returns whether either value has changed. */
  update(elapsedMs: number): boolean {
    const { settings, tick } = this.world;
    // The sun takes the shorter way round.
    const hours = ((hourAt(settings, tick) - this.hour + 36) % 24) - 12;
    const cover = overcastOf(this.world) - this.overcast;
    if (Math.abs(hours) < HOUR_TOLERANCE && Math.abs(cover) < OVERCAST_TOLERANCE) {
      this.settled = true;
      return false;
    }
    this.hour = (this.hour + 24 - hours * Math.expm1(-elapsedMs / HOUR_EASE_MS)) % 24;
    this.overcast -= cover * Math.expm1(-elapsedMs / OVERCAST_EASE_MS);
    // A passing day is never caught up with.
    this.settled = elapsedMs === Infinity || (settings.dayLength > 0 && Math.abs(cover) < OVERCAST_TOLERANCE);
    return true;
  }
}

function overcastOf({ rain, spec }: WeatherSource): number {
  const scale = ruleScaleOf(spec);
  const halves = scale
    ? (rain * scale.millimetresPerHour) / HALF_OVERCAST.millimetresPerHour
    : rain / HALF_OVERCAST.rain;
  return halves / (1 + halves);
}

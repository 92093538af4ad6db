import { add, clamp, scale, type Vec3 } from '../../vector';
import type { World } from '../../world/world';
import { directionOf, type Look, lookAlong, type Pose } from './pose';
import { CLOCK_PERIOD_MS, type PoseSample } from './records';

/** How many samples can wait. This is more than the longest delay holds. */
const MAX_SAMPLES = 80;
/** The delay rises at once to what an arrival needed. Each earlier arrival takes back this share of what it spared. */
const RELEASE = 0.02;
/** The usual time between two samples, which stands in where there is no earlier sample to measure from. */
const USUAL_GAP_MS = 150;
/** The delay has this much to spare. */
const MARGIN_MS = 50;
/** Playback runs fast or slow to close the gap to its goal in about this time, but only within these rates. */
const CATCH_UP_MS = 1200;
const RATES = [0.7, 1.4] as const;
/** Playback that is further than this behind its goal skips ahead. */
const SKIP_AFTER_MS = 3000;

/** A sample whose time on the sender's clock no longer wraps round. */
interface TimedSample extends PoseSample {
  timeMs: number;
}

/**
 * A jitter buffer for another player's poses. It plays them back on the sender's clock, so uneven arrival does not show
 * as uneven motion. The delay adapts to about the least that would have kept the buffer from running dry lately, which is
 * short for a near player and long for a far one in a crowd. It never extrapolates, so nobody is drawn inside a wall.
 */
export class PoseTrack {
  private readonly samples: TimedSample[] = [];
  /** The local time less the time to show, which is the clocks' difference plus the delay. It is null until measured. */
  private offsetMs: number | null = null;
  /** The time that is shown, on the sender's clock, and the local time when it was. */
  private playhead = { timeMs: 0, localMs: 0 };
  private arrivedMs = 0;

  constructor(first: PoseSample, nowMs: number) {
    this.samples.push({ ...first, timeMs: first.clockMs });
    this.playhead = { timeMs: first.clockMs, localMs: nowMs };
    this.arrivedMs = nowMs;
  }

  /** The latest pose that has arrived. */
  get latest(): Pose {
    return this.samples[this.samples.length - 1].pose;
  }

  push(sample: PoseSample, nowMs: number): void {
    const { samples } = this;
    this.advance(nowMs);
    const last = samples[samples.length - 1];
    const expectedMs = last.timeMs + nowMs - this.arrivedMs;
    const periods = Math.round((expectedMs - sample.clockMs) / CLOCK_PERIOD_MS);
    const timeMs = sample.clockMs + periods * CLOCK_PERIOD_MS;
    this.arrivedMs = nowMs;
    // The last sample was old when it came, or the seat has a new player with another clock.
    const isNewClock = timeMs <= last.timeMs || Math.abs(timeMs - expectedMs) > SKIP_AFTER_MS;
    if (isNewClock) this.offsetMs = null;
    const neededMs = last.isResting || isNewClock ? timeMs - USUAL_GAP_MS : last.timeMs;
    // A resting sample may have waited long at the server, which says nothing about the next ones.
    if (!sample.isResting) this.adaptTo(nowMs - neededMs);
    if (isNewClock || (last.isResting && samples.length === 1)) {
      // The figure stands still, so the playhead can move unseen. The new motion starts from now.
      last.timeMs = this.playhead.timeMs = Math.min(neededMs, this.goalAt(nowMs));
      samples.splice(0, samples.length - 1);
    }
    if (samples.push({ ...sample, timeMs }) > MAX_SAMPLES) samples.shift();
  }

  /** Returns the pose to show. `nowMs` must never go back. */
  at(world: Pick<World, 'grid' | 'space'>, nowMs: number): Pose {
    this.advance(nowMs);
    const [from, to] = [this.samples[0], this.samples.at(1)];
    if (!to || to.teleports !== from.teleports) return from.pose;
    return between(
      world,
      from.pose,
      to.pose,
      (this.playhead.timeMs - from.timeMs) / (to.timeMs - from.timeMs),
    );
  }

  private adaptTo(offsetMs: number): void {
    this.offsetMs = Math.max(offsetMs, lerp(this.offsetMs ?? offsetMs, offsetMs, RELEASE));
  }

  private goalAt(nowMs: number): number {
    return this.offsetMs === null ? Infinity : nowMs - this.offsetMs - MARGIN_MS;
  }

  /** Moves the playhead, and drops the samples that it has passed. With no sample ahead of it, it waits. */
  private advance(nowMs: number): void {
    const { samples, playhead } = this;
    const elapsedMs = Math.max(0, nowMs - playhead.localMs);
    playhead.localMs += elapsedMs;
    if (samples.length === 1) return;
    let timeMs = playhead.timeMs + elapsedMs;
    const behindMs = this.offsetMs === null ? 0 : this.goalAt(nowMs) - timeMs;
    const correctionMs = behindMs * Math.min(1, elapsedMs / CATCH_UP_MS);
    timeMs +=
      behindMs > SKIP_AFTER_MS
        ? behindMs
        : clamp(correctionMs, (RATES[0] - 1) * elapsedMs, (RATES[1] - 1) * elapsedMs);
    playhead.timeMs = clamp(timeMs, samples[0].timeMs, samples[samples.length - 1].timeMs);
    while (samples.length > 1 && samples[1].timeMs <= playhead.timeMs) samples.shift();
  }
}

function lerp(from: number, to: number, share: number): number {
  return from + (to - from) * share;
}

function lerpVector(from: Vec3, to: Vec3, share: number): Vec3 {
  return add(scale(from, 1 - share), scale(to, share));
}

function between({ grid, space }: Pick<World, 'grid' | 'space'>, from: Pose, to: Pose, share: number): Pose {
  if ((from.stance === 'camera') !== (to.stance === 'camera')) return from;
  const [a, b] = [from.position, to.position];
  let moved: Look & { position: Vec3 };
  if (grid.globe && grid.faceAt(a[0], a[2]) !== grid.faceAt(b[0], b[2])) {
    // Each face of a planet has its own coordinates and axes, so only drawn space joins two of them.
    const [x, , z] = space.fromDrawn(lerpVector(space.toDrawn(a), space.toDrawn(b), share));
    const position: Vec3 = [x, lerp(a[1], b[1], share), z];
    const direction = lerpVector(directionOf(space, a, from), directionOf(space, b, to), share);
    moved = { position, ...lookAlong(space, position, direction) };
  } else {
    const turn = to.heading - from.heading;
    moved = {
      position: lerpVector(a, b, share),
      heading: from.heading + share * (turn - 2 * Math.PI * Math.round(turn / (2 * Math.PI))),
      pitch: lerp(from.pitch, to.pitch, share),
    };
  }
  return from.stance === 'camera' && to.stance === 'camera'
    ? { ...from, ...moved, distance: lerp(from.distance, to.distance, share) }
    : { ...(share < 0.5 ? from : to), ...moved };
}

import type { Command } from '@spillway/shared/edits/command';
import { fixturesOf } from '@spillway/shared/fixtures/fixture';
import { type Burst, packBursts } from '@spillway/shared/particles/bursts';
import type { Drop } from '@spillway/shared/particles/drop';
import { MAX_LIFE } from '@spillway/shared/particles/particle';
import { TICKS_PER_SECOND } from '@spillway/shared/water/units';
import type { World } from '@spillway/shared/world/world';
import type { Engine } from '../../engine/engine';
import { roundsForAll } from '../../engine/round-robin';
import { Colliders } from './colliders';
import { burstsFor, type Focus, piecesOf, steadyBursts } from './emitters';
import type { ParticleBudget } from './particle-budget';
import { type DyeBudget, TracerRings } from './tracer-rings';
import { WaterClock } from './water-clock';

const TICK_MS = 1000 / TICKS_PER_SECOND;
/**
 * The most ticks in one animation. A slow machine shows particles in slow motion, and does not pay for every missed
 * tick.
 */
const MAX_TICKS = 6;
/**
 * A worker takes its calls in order, and has one animation at a time, so pictures cannot crowd out the steps. An
 * animation that waits behind a step or two is answered within this time, and the next may follow at once.
 */
const PROMPT_MS = 3 * TICK_MS;
/** After a slower one, the engine is left to step the water for this many times the excess. */
const REST_FACTOR = 2;
const EASING_TICKS = 20;
/** The most bursts that wait for the next rendered frame. A hidden tab draws none, and keeps only the latest. */
const MAX_WAITING = 512;
/** Only fountains have a use for more particles than this. */
const MAX_WITHOUT_FOUNTAINS = 1 << 18;

/** Runs what is only for show on the page's own clock: easing the drawn water, and moving the particles. */
export class Animator {
  /** How far the picture is between the last animation and the next, from 0 to 1. */
  between = 1;
  /** Set this when the water has changed without a step. */
  dirty = true;
  /** The tiles that are clearly visible. */
  seen: readonly number[] = [];
  readonly tracers: TracerRings;
  private readonly waterClock: WaterClock;
  /** The water's ticks for each of the page's, in the last animation. */
  private pace = 0;
  private lastMs = 0;
  /** When the engine was last asked to animate, and when it was last found still busy with that. */
  private readonly busy = { fromMs: 0, toMs: 0 };
  /**
   * How many animations remain until every tile has been updated since the water last changed. Ticks count as quiet
   * from then on.
   */
  private roundsLeft = 0;
  private quietTicks = 0;
  private seenTick = -1;
  private waiting: Burst[] = [];
  private readonly colliders: Colliders;

  constructor(
    private readonly world: World<Engine>,
    readonly budget: ParticleBudget,
    dyeBudget: DyeBudget,
  ) {
    this.colliders = new Colliders(world.voxels, world.water);
    this.tracers = new TracerRings(world, dyeBudget);
    this.waterClock = new WaterClock(world.tick);
  }

  /** Stays true until the last particle has died and the ground has dried. */
  get active(): boolean {
    const hasMovingTracers = !this.tracers.isEmpty && this.world.settings.speed > 0;
    return this.isBehind || this.quietTicks < MAX_LIFE || this.hasFountains || hasMovingTracers;
  }

  /** How many ticks of the water the picture is behind the tracers. */
  get tracerLag(): number {
    return this.pace * (1 - this.between);
  }

  /** Whether the drawn water has eased all the way to the true one, and its wet tiles are known. */
  get caughtUp(): boolean {
    return !this.isBehind && this.quietTicks > EASING_TICKS;
  }

  private get isBehind(): boolean {
    return this.world.tick !== this.seenTick || this.dirty;
  }

  private get hasFountains(): boolean {
    return fixturesOf(this.world.fixtures, 'fountain').length > 0;
  }

  emitFor(command: Command): void {
    this.waiting = [...this.waiting, ...burstsFor(this.world, command, this.budget.count)].slice(
      -MAX_WAITING,
    );
    // A hidden tab moves no tracers, and would show the debris long after the flood.
    if (command.tool === 'break' && !document.hidden) this.tracers.addDebris(piecesOf(this.world, command));
    this.dirty = true;
  }

  drop(drop: Drop): void {
    this.tracers.add(drop);
    this.dirty = true;
  }

  /** Returns whether the picture has changed. */
  update(nowMs: number, elapsedMs: number, focus: Focus): boolean {
    if (!this.active) return false;
    this.budget.record(elapsedMs, this.hasFountains ? Infinity : MAX_WITHOUT_FOUNTAINS);
    const due = Math.floor((nowMs - this.lastMs) / TICK_MS);
    const { busy } = this;
    const restMs = REST_FACTOR * Math.max(0, busy.toMs - busy.fromMs - PROMPT_MS);
    if (!this.world.water.ready) busy.toMs = nowMs;
    else if (due >= MAX_TICKS || (due > 0 && nowMs >= busy.toMs + restMs)) {
      if (busy.toMs >= this.lastMs + TICK_MS) this.budget.recordMissed(Math.min(due, MAX_TICKS) - 1);
      busy.fromMs = busy.toMs = nowMs;
      this.animate(Math.min(due, MAX_TICKS), Math.floor(nowMs), focus);
      this.lastMs += due * TICK_MS;
    }
    this.between = Math.min((nowMs - this.lastMs) / TICK_MS, 1);
    return true;
  }

  private animate(ticks: number, seed: number, focus: Focus): void {
    const { world } = this;
    const { count } = this.budget;
    // Spray, springs and rain go with the water, and stop when it is paused. Fountains keep running.
    const flowing = Math.min(Math.max(world.tick - this.seenTick, 0), ticks);
    const steps = this.waterClock.advance(ticks, world.tick, world.settings.speed);
    this.pace = steps / ticks;
    this.colliders.update();
    world.water.animate({
      ticks,
      steps,
      seed: world.tick,
      sprayDensity: Math.ceil(Math.min(count, MAX_WITHOUT_FOUNTAINS) / 1024) * flowing,
      bursts: packBursts(
        [...this.waiting.splice(0), ...steadyBursts(world, { ticks, flowing }, count, focus)],
        seed,
      ),
      particleCount: count,
      ...this.tracers.advance(steps),
      seen: this.seen,
      isPressed: this.budget.isPressed,
    });
    this.roundsLeft = this.isBehind ? roundsForAll(world.grid.tileCount) : Math.max(0, this.roundsLeft - 1);
    this.quietTicks = this.roundsLeft > 0 ? 0 : this.quietTicks + ticks;
    this.dirty = false;
    this.seenTick = world.tick;
  }
}

import { cellAt } from '@spillway/shared/damage/cells';
import { add, place, remove, scene } from '@spillway/shared/testing/scenes';
import { expect, test } from 'vitest';
import { cueOf } from './cues';
import { EffectLimiter } from './effect-limiter';
import type { Placement } from './hearing';
import type { EffectName } from './synthesis/effects';
import { WheelSounds } from './wheel-sounds';

/** Stands in for the mixer, and notes what it is asked to play. */
class Tape {
  now = 0;
  readonly played: { name: EffectName; gain: number; time: number }[] = [];

  play(name: EffectName, { gain }: Placement, delaySeconds = 0): void {
    this.played.push({ name, gain, time: this.now + delaySeconds });
  }

  /** Runs for ten seconds, with an update ten times a second. */
  run(update: () => void): void {
    for (let i = 0; i < 100; this.now = ++i / 10) update();
  }

  of(name: EffectName): Tape['played'] {
    return this.played.filter((each) => each.name === name);
  }
}

const placed = (gain: number): Placement => ({ gain, pan: 0, cutoffHertz: 5000 });

test('an edit is heard where it happens', () => {
  const world = scene([64, 32, 64], add([0, 0, 0], [63, 5, 63]), place('a', { kind: 'sink', at: [7, 6, 9] }));
  expect(cueOf(world, remove([10, 2, 20], [14, 4, 22]))).toEqual({ name: 'dig', at: [12, 3, 21] });
  const rain = { tool: 'rain', at: [40, 6, 30], radius: 5, depth: 1 } as const;
  expect(cueOf(world, rain)).toEqual({ name: 'shower', at: [40, 6, 30] });
  expect(cueOf(world, { tool: 'dismantle', id: 'a' })).toEqual({ name: 'dismantle', at: [7, 6, 9] });
  const cells = [cellAt(world.grid.columnAt(50, 41), 5)];
  expect(cueOf(world, { tool: 'break', tick: 0, cells })).toEqual({ name: 'crack', at: [50, 5, 41] });
  expect(cueOf(world, { tool: 'undo' })).toEqual({ name: 'undo', at: null });
  expect(cueOf(world, { tool: 'step', count: 1 })).toBeNull();
});

test('of 32 busy players the nearest is heard, five times a second, and breaking wood and own edits still are', () => {
  const tape = new Tape();
  const limiter = new EffectLimiter(tape);
  tape.run(() => {
    for (let player = 0; player < 32; player++)
      limiter.offer(player === 17 ? 'build' : 'dig', placed(player === 17 ? 0.9 : 0.3));
    limiter.offer('crack', placed(0.1));
    for (let dab = 0; dab < 6; dab++) limiter.playOwn('paint', placed(0.01));
    limiter.update();
  });
  const names = ['dig', 'build', 'crack', 'paint'] as const;
  expect(names.map((name) => tape.of(name).length)).toEqual([0, 50, 50, 50]);
  expect(tape.of('paint')[0].gain).toBeGreaterThan(tape.of('build')[0].gain);
});

test('a wheel beats evenly, once for each paddle, and louder as it turns faster', () => {
  const [still, slow, fast] = [0, 1.3, 5.2].map((speed) => {
    const tape = new Tape();
    const wheels = new WheelSounds(tape);
    tape.run(() => wheels.update([{ id: 'wheel', speed, placement: placed(1) }]));
    return tape;
  });
  expect(still.played).toEqual([]);
  // Twelve paddles stand round a rim of radius 2.6.
  const gap = (2 * Math.PI * 2.6) / 12 / 5.2;
  fast.of('paddle').forEach(({ time }, i) => expect(time).toBeCloseTo(i * gap));
  expect([slow, fast].map((tape) => tape.of('paddle').length)).toEqual([10, 39]);
  expect(fast.of('creak')).toHaveLength(3);
  expect(fast.played[0].gain).toBeCloseTo(2 * slow.played[0].gain);
});

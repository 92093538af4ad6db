/** The flume's water against its theory, as the page compares them. These are the promises of `flume-lesson.md`. */
import { applyCommand } from '@spillway/shared/edits/apply';
import type { Command } from '@spillway/shared/edits/command';
import type { Gate } from '@spillway/shared/fixtures/gate';
import { BED, DAM, JUMP, WEIR } from '@spillway/shared/terrain/generators/flume-plan';
import { generateWorld } from '@spillway/shared/terrain/generators/terrains';
import { add, configure, place, pour, remove } from '@spillway/shared/testing/scenes';
import { TICKS_PER_SECOND } from '@spillway/shared/water/units';
import { openImage, takeImage } from '@spillway/shared/world/image';
import type { Simulation } from '@spillway/shared/world/world';
import { describe, expect, test } from 'vitest';
import { isBrink } from '../profile';
import { profileOf } from '../testing';
import { compare } from './compare';
import type { Figure } from './comparison';
import { type Bench, benchesOf, refillCommands } from './experiments';

const start = takeImage(generateWorld({ terrain: 'flume' }));
const [dam, weir, jump] = benchesOf(start.header.charter);

const LIFT: Command = { tool: 'setGate', id: DAM.gate, height: 0 };
const tailGate = (height: number): Command => ({ tool: 'setGate', id: JUMP.gate, height });
const discharge = (id: string, rate: number): Command => ({ tool: 'adjust', id, changes: { rate } });

/** Plays commands, and numbers of seconds to wait. A tick passes after each command, as it does for a page. */
function play(script: (Command | number)[], world = openImage(start).world): Simulation {
  for (const entry of script) {
    if (typeof entry !== 'number') applyCommand(world, entry);
    world.step(typeof entry === 'number' ? entry * TICKS_PER_SECOND : 1);
  }
  return world;
}

function refill(tailwater: number): Command[] {
  return refillCommands(dam.channel, new Map(start.header.fixtures).get(DAM.gate) as Gate, tailwater, false);
}

async function read(world: Simulation, bench: Bench) {
  const profile = await profileOf(world, bench.line);
  return { ...compare(world, bench, profile), streams: profile.samples.map(({ stream }) => stream) };
}

const errorOf = ({ measured, theory }: Figure): number => Math.abs(measured / theory - 1);

describe('the dam break', () => {
  test.each([
    [0, 'Ritter’s solution'],
    [1, 'Stoker’s solution'],
    [2, 'Stoker’s solution'],
  ])('run again onto %i m of water follows %s', async (tailwater, name) => {
    const { curves, figures, streams } = await read(play([LIFT, 6, ...refill(tailwater), LIFT, 5]), dam);
    expect(curves.map((curve) => curve.name)).toEqual([name]);
    const misses = streams.map((stream, i) =>
      Math.abs((stream?.surface ?? BED) - (curves[0].heights[i] ?? BED)),
    );
    expect(misses.reduce((sum, miss) => sum + miss) / misses.length).toBeLessThan(0.05);
    expect(errorOf(figures[0])).toBeLessThan(0.05);
    if (tailwater > 0) expect(errorOf(figures[1])).toBeLessThan(0.05);
  });

  test('stays critical at the gate, at four ninths of the depth', async () => {
    const world = play([LIFT]);
    for (const seconds of [3, 2, 2]) {
      const { figures, streams } = await read(play([seconds], world), dam);
      expect(Math.abs(figures[0].measured - (4 / 9) * 4)).toBeLessThan(0.1);
      expect(Math.abs((streams[DAM.at]?.froude ?? 0) - 1)).toBeLessThan(0.1);
    }
  });

  test('has a front that friction holds back', async () => {
    const [rough, smooth] = await Promise.all(
      [[], [configure({ roughness: 0 })]].map(
        async (first) => (await read(play([...first, LIFT, 5]), dam)).figures[1],
      ),
    );
    expect(rough.measured).toBeLessThan(smooth.measured);
    expect(smooth.measured).toBeLessThanOrEqual(smooth.theory);
    expect(errorOf(smooth)).toBeLessThan(0.1);
  });

  test('is the same for a player who joins in the middle of it', async () => {
    const world = play([LIFT, 3]);
    const seen = await read(world, dam);
    expect(seen.note).toMatch(/^3\.0 s after/);
    expect(await read(openImage(takeImage(world)).world, dam)).toEqual(seen);
  });

  test.each([0, 1, 2])(
    'onto %i m has theory for eight seconds, and none once a wave has come back',
    async (tailwater) => {
      const world = play([...refill(tailwater), LIFT]);
      const shown: number[] = [];
      for (let second = 1; second <= 20; second++)
        if ((await read(play([1], world), dam)).curves.length > 0) shown.push(second);
      expect(shown.slice(0, 8)).toEqual([1, 2, 3, 4, 5, 6, 7, 8]);
      expect(shown.at(-1)).toBeLessThan(11);
    },
  );

  test('has no theory if the water was not still when the gate was lifted', async () => {
    const { curves } = await read(play([LIFT, 4, { ...LIFT, height: 5 }, LIFT, 1]), dam);
    expect(curves).toEqual([]);
  });
});

describe('the weir', () => {
  test.each([null, 5, 25])(
    'has the head and the depth of critical flow, with its spring at %s',
    async (rate) => {
      const world = play(rate ? [discharge(WEIR.spring, rate), 45] : []);
      const { note, curves, figures, streams } = await read(world, weir);
      const q = (rate ?? 12) / 5;
      expect([note, curves[0].name]).toEqual([
        'The flow is critical on the crest.',
        'Surface, from q = 1.70 H^1.5',
      ]);
      expect(figures[0].theory).toBeCloseTo((q / 1.705) ** (2 / 3), 2);
      expect(errorOf(figures[0])).toBeLessThan(0.05);
      expect(errorOf(figures[1])).toBeLessThan(0.15);
      expect([streams[0], streams.at(-1)].map((stream) => (stream?.froude ?? 1) > 1)).toEqual([false, true]);
    },
  );

  test('has one brink, at the end of its crest', async () => {
    const { samples } = await profileOf(play([]), weir.line);
    const brinks = samples.filter((_, i) => isBrink(samples, i));
    expect(brinks.map(({ distance }) => distance + weir.channel.section[0])).toEqual([WEIR.to - 1]);
  });

  test('says that the flow is settling just after a change', async () => {
    expect((await read(play([discharge(WEIR.spring, 25), 1]), weir)).note).toMatch(/still settling/);
  });
});

describe('the jump', () => {
  const placeOf = ({ streams }: Awaited<ReturnType<typeof read>>): number =>
    streams.findIndex((stream, i) => i > 12 && (stream?.froude ?? 0) < 1);

  test('reaches the conjugate depth, loses energy, and moves downstream with more discharge', async () => {
    const world = play([]);
    const [first, more] = [
      await read(world, jump),
      await read(play([discharge(JUMP.spring, 22), 120], world), jump),
    ];
    for (const reading of [first, more]) {
      expect(reading.note).toMatch(/^The water jumps/);
      expect(errorOf(reading.figures[0])).toBeLessThan(0.05);
      const [before, after] = [-4, 6].map(
        (offset) => reading.streams[placeOf(reading) + offset]?.energy ?? NaN,
      );
      expect(before - after).toBeGreaterThan(1);
    }
    expect(placeOf(more)).toBeGreaterThan(placeOf(first) + 3);
  });

  test.each([
    [0, /swept out/],
    [2, /on the chute/],
  ])('with the tail gate at %i m is %s', async (height, note) => {
    expect(await read(play([tailGate(height), 45]), jump)).toMatchObject({
      note: expect.stringMatching(note),
      figures: [],
    });
  });
});

describe('theory is withdrawn', () => {
  const { x, z } = weir.channel;
  test.each<[string, Command, RegExp]>([
    ['a block in the channel', add([x + 20, BED, z]), /built or dug/],
    ['a beam through the water', add([x + 20, BED + 2, z + 4]), /built or dug/],
    ['a hole in the glass', remove([x + 20, BED + 1, z + 5]), /built or dug/],
    ['a notch in the crest', remove([x + WEIR.from, BED + 1, z + 1]), /built or dug/],
    ['another spring', place('Extra', { kind: 'spring', at: [x + 20, BED, z] }), /a spring in the channel/],
    ['no spring', { tool: 'dismantle', id: WEIR.spring }, /gives no water/],
    ['tilt', configure({ slope: [100, 0] }), /tilted/],
    ['damped water', configure({ inertia: 200 }), /Inertia/],
    ['rain', configure({ rain: 10 }), /rain/],
  ])('for %s', async (_, command, note) => {
    expect(await read(play([command]), weir)).toMatchObject({
      note: expect.stringMatching(note),
      curves: [],
    });
  });

  test('for water that is poured into a dam break', async () => {
    const { x, z } = dam.channel;
    expect((await read(play([LIFT, 2, pour([x + 50, BED, z], [x + 69, BED, z + 4])]), dam)).curves).toEqual(
      [],
    );
  });

  test('only in the channel that was changed, and until that is undone', async () => {
    const world = play([add([x + 20, BED, z])]);
    expect((await read(world, jump)).curves).not.toEqual([]);
    expect((await read(play([remove([x + 20, BED, z])], world), weir)).curves).not.toEqual([]);
  });
});

test('a larger world has the same experiments, and a smaller one those that fit', async () => {
  const large = generateWorld({ terrain: 'flume', size: [201, 40, 77] });
  expect((await read(large, benchesOf(large.spec)[1])).note).toBe('The flow is critical on the crest.');
  expect(benchesOf({ ...large.spec, size: [96, 32, 64] }).map(({ name }) => name)).toEqual(['weir']);
});

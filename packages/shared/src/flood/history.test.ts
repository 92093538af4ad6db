import { expect, test } from 'vitest';
import { applyCommand } from '../edits/apply';
import type { Command } from '../edits/command';
import { recover } from '../sync/log/recovery';
import { restoreSnapshot } from '../sync/log/restore';
import { runToEnd } from '../task';
import { add, flood, place, remove, scene, stepToRest } from '../testing/scenes';
import { ONE } from '../water/units';
import { takeImage } from '../world/image';
import type { Simulation } from '../world/world';
import { FloodHistory, RUN_OFF_TICKS } from './history';
import { FLOOD_LAYER_NAMES } from './layers';
import { storeFloodsTask } from './packed';

/** A storm that leaves so many metres on level ground. */
const storm = (metres: number): Command => ({ tool: 'storm', rain: (metres * ONE) / 120, ticks: 120 });

function recorded(world: Simulation = scene([16, 16, 16])) {
  const floods = new FloodHistory(world);
  const apply = (...commands: Command[]): void => {
    for (const command of commands) {
      applyCommand(world, command);
      floods.noteCommand(command);
    }
  };
  const snapshot = () => ({
    ...{ seq: 0, counters: [], image: takeImage(world) },
    floods: runToEnd(storeFloodsTask(floods.capture())),
  });
  return { world, floods, apply, snapshot };
}

test('a world keeps its last two storms, and a false start pushes out neither', () => {
  const { floods, apply } = recorded();
  floods.step(10);
  expect([floods.isEmpty, floods.read('depth')]).toEqual([true, null]);
  for (const metres of [0.1, 0.2, 0.3]) {
    apply({ tool: 'dry' }, storm(metres));
    floods.step(300);
    expect(floods.underWay).toBeNull();
  }
  apply(storm(0.4), { tool: 'storm', rain: 0, ticks: 0 }, { tool: 'recordFlood', on: false });
  expect([floods.read('depth')?.[0], floods.read('depth', true)?.[0]]).toEqual([0.3, 0.2].map(Math.fround));
  // 5 cm of 0.3 m have fallen after 20 ticks, and the next sample is at tick 24.
  expect(floods.read('arrival')?.[0]).toBeCloseTo(24 / 30);
});

test("a player's record waits for the dam to break", () => {
  const { world, floods, apply } = recorded(
    scene([32, 16, 16], add([8, 0, 0], [8, 3, 15]), flood([0, 0, 0], [7, 1, 15])),
  );
  stepToRest(world, 100);
  apply({ tool: 'recordFlood', on: true });
  floods.step(2 * RUN_OFF_TICKS);
  apply(remove([8, 0, 0], [8, 3, 15]));
  floods.step(200);
  const arrivals = floods.read('arrival') as Float32Array;
  expect(arrivals[12]).toBeGreaterThan(60);
  expect(arrivals[28]).toBeGreaterThan(arrivals[12]);
});

test('a record ends when the water stops rising, though a spring keeps it moving', () => {
  const { world, floods, apply } = recorded();
  apply(
    { tool: 'configure', settings: { edges: 'drain' } },
    place('a', { kind: 'spring', at: [8, 0, 8] }),
    storm(0.3),
  );
  floods.step(RUN_OFF_TICKS);
  expect(floods.underWay).toBe(1);
  floods.step(3 * RUN_OFF_TICKS);
  expect([floods.underWay, world.isAtRest()]).toEqual([null, false]);
});

test('a record goes on from a snapshot and its log as though the world had stayed open', () => {
  const { world, floods, apply, snapshot } = recorded(
    scene([40, 16, 16], add([30, 0, 0], [39, 0, 15]), flood([0, 0, 0], [7, 1, 15])),
  );
  apply(storm(0.2));
  floods.step(50);
  const stored = snapshot();
  floods.step(100);
  const edit = { player: 'p', sender: 's', stroke: 1, counter: 1, command: storm(0.3) };
  const reopened = recover({ snapshot: stored, log: [{ seq: 1, tick: world.tick, edits: [edit] }] }).floods;
  apply(edit.command);
  for (const each of [floods, reopened]) each.step(60);
  for (const layer of FLOOD_LAYER_NAMES) {
    for (const isPrevious of [false, true]) {
      expect(floods.read(layer, isPrevious)?.some((value) => value > 0)).toBe(true);
      expect(reopened.read(layer, isPrevious), layer).toEqual(floods.read(layer, isPrevious));
    }
  }
});

test('a restore ends the record and keeps it, to compare the next storm with', () => {
  const { floods, apply, snapshot } = recorded();
  const checkpoint = { snapshot: snapshot(), log: [] };
  apply(storm(0.2));
  floods.step(60);
  const restored = recover({
    snapshot: restoreSnapshot({ snapshot: snapshot(), log: [] }, checkpoint, 'all'),
    log: [],
  });
  expect([restored.floods.underWay, restored.floods.read('depth')?.[0]]).toEqual([null, Math.fround(0.1)]);
});

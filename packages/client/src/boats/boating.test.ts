import { signal } from '@preact/signals';
import type { Command } from '@spillway/shared/edits/command';
import { add, flood, place, scene } from '@spillway/shared/testing/scenes';
import type { Vec3 } from '@spillway/shared/vector';
import { expect, test } from 'vitest';
import { BodyState } from '../body/body-state';
import { Boating, type BoatingDeps } from './boating';

/** A player who looks south at a boat, from a point in cells. */
function approach(position: Vec3, ...commands: Command[]) {
  const boat = place('Ferry', { kind: 'boat', at: [8, 2, 8], course: 'drift' });
  const world = scene([16, 16, 16], flood([0, 0, 0], [15, 1, 15]), boat, ...commands);
  const body = new BodyState(() => [0, 0, 0]);
  body.pose = { stance: 'standing', position, heading: 0, pitch: 0 };
  const aboard = signal<string | null>(null);
  const boating = new Boating({
    body,
    status: { seat: signal(0) },
    viewState: { aboard, map: signal(false) },
    replica: { send: () => undefined },
    rig: { ground: null },
    view: { world, voxels: world.voxels, prediction: { palette: world.palette }, fixtureMeshes: {} },
  } as unknown as BoatingDeps);
  const boardsWith = (forward: number): boolean => {
    body.held.forward = forward;
    boating.poll();
    return aboard.value !== null;
  };
  return { boating, boardsWith };
}

test('a player boards from a quay, and not through the deck of a bridge', () => {
  expect(approach([8.5, 4, 7], add([0, 0, 0], [15, 3, 6])).boardsWith(1)).toBe(true);
  expect(approach([8.5, 4, 7], add([0, 3, 0], [15, 3, 15])).boardsWith(1)).toBe(false);
});

test('a player who gets off with the key down stays off, and boards again once they have stopped', () => {
  const { boating, boardsWith } = approach([8.5, 0.75, 7]);
  expect(boardsWith(1)).toBe(true);
  boating.getOff();
  expect([1, 0, 1].map(boardsWith)).toEqual([false, false, true]);
});

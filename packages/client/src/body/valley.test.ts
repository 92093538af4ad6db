import { applyCommand } from '@spillway/shared/edits/apply';
import { generateWorld } from '@spillway/shared/terrain/generators/terrains';
import { AIR } from '@spillway/shared/voxels/chunk';
import { voxelAt } from '@spillway/shared/voxels/voxels';
import { expect, test } from 'vitest';
import { wetnessOf } from './physics';
import { TestPlayer } from './testing';

/** The valley's bridge crosses the river on this row, and its deck is this layer. */
const BRIDGE = { z: 159, deck: 33 };

test('when the dam is dug away, a player in the river bed is carried under the bridge and swims ashore', () => {
  const world = generateWorld({ terrain: 'valley' });
  const player = new TestPlayer(world, [128.5, 19, 120.5], [1, 0, 0]);
  const { body } = player.walker;
  const step = (): unknown => world.step(1);
  player.play(0.5, {}, step);
  expect([body.z, wetnessOf(body)]).toEqual([120.5, 'wading']);

  // This is one click of Dig, at its usual size, where the hint points.
  applyCommand(world, { tool: 'remove', shape: { sphere: [128, 32, 106], radius: 6 } });
  let wasUnderBridge = false;
  for (let frame = 0; frame < 300 && body.z < BRIDGE.z + 4; frame++) {
    player.play(1 / 30, {}, step);
    const hasDeck = voxelAt(world.voxels, Math.floor(body.x), BRIDGE.deck, Math.floor(body.z)) !== AIR;
    wasUnderBridge ||= Math.floor(body.z) === BRIDGE.z && hasDeck && body.height < BRIDGE.deck;
  }
  expect([wasUnderBridge, body.isSwept, body.z > BRIDGE.z + 4]).toEqual([true, true, true]);

  const isAshore = (): boolean => wetnessOf(body) === 'dry' && body.support === 'ground';
  for (let frame = 0; frame < 300 && !isAshore(); frame++)
    player.play(1 / 30, { forward: 1, runs: true }, step);
  player.play(1, { forward: 1, runs: true }, step);
  expect([wetnessOf(body), body.isSwept]).toEqual(['dry', false]);
  expect(player.events.map(({ kind }) => kind)).toContain('stroke');
});

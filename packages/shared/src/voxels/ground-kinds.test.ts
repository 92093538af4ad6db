import { expect, test } from 'vitest';
import { applyCommand } from '../edits/apply';
import type { Command } from '../edits/command';
import { readWorldFile, writeWorldFile } from '../formats/spillway/world-file';
import { recover } from '../sync/log/recovery';
import { restoreSnapshot } from '../sync/log/restore';
import { entryAt } from '../testing/cells';
import { add, box, flood, scene, STONE } from '../testing/scenes';
import { SimulatedRoom } from '../testing/simulated-room';
import { kindOf } from '../water/slots';
import { openImage, takeImage } from '../world/image';
import { hashOf, type World } from '../world/world';
import { GROUND_KINDS } from './ground-kinds';
import { rgbFromHex } from './palette';

const FLOOR = box([0, 0, 0], [15, 0, 15]);

/** A stone floor with a roof over a part of it, and water that is running across both. */
function running(...commands: Command[]) {
  const world = scene(
    [16, 16, 16],
    add([0, 0, 0], [15, 0, 15]),
    add([4, 5, 0], [6, 5, 15]),
    flood([0, 0, 0], [5, 3, 15]),
  );
  world.step(10);
  for (const command of commands) applyCommand(world, command);
  return world;
}

const kindsAt = ({ grid, basins }: World, x: number, z: number): string[] =>
  basins.chain(grid.columnAt(x, z)).map((basin) => GROUND_KINDS[kindOf(basins.shape[basin])]);

const CHANGES: [Command, string[]][] = [
  [{ tool: 'paint', shape: FLOOR, color: STONE, kind: 'grass' }, ['plain', 'grass']],
  [{ tool: 'add', shape: FLOOR, color: STONE, kind: 'sand' }, ['plain', 'sand']],
  [{ tool: 'fill', at: [5, 5, 5], color: '#888', kind: 'paving' }, ['paving', 'plain']],
  [{ tool: 'replaceColor', from: rgbFromHex(STONE), color: STONE, kind: 'forest' }, ['forest', 'forest']],
];

test.each(CHANGES)(
  'a kind reaches the basins, and leaves the water and its current (%#)',
  (command, kinds) => {
    const [before, world] = [running(), running(command)];
    expect(kindsAt(world, 5, 5)).toEqual(kinds);
    expect(world.water.state.join()).toBe(before.water.state.join());
    applyCommand(world, { tool: 'undo' });
    expect(kindsAt(world, 5, 5)).toEqual(['plain', 'plain']);
    expect(world.water.hashes.all()).toEqual(before.water.hashes.all());
  },
);

test.each(CHANGES)(
  'a replica, a snapshot, a file and a restore of the water have the kind (%#)',
  async (command, kinds) => {
    const room = new SimulatedRoom(running());
    const checkpoint = room.journal.load();
    const ada = await room.join('ada');
    ada.edit(command);
    await room.drain();
    const { world } = room;
    expect([room.strays(), kindsAt(ada.world, 5, 5)]).toEqual([[], kinds]);
    for (const copy of [openImage(takeImage(world)).world, readWorldFile(writeWorldFile(world))])
      expect(hashOf(copy)).toBe(hashOf(world));
    const snapshot = restoreSnapshot(room.journal.load(), checkpoint, 'water');
    expect(kindsAt(recover({ snapshot, log: [] }).timeline.world, 5, 5)).toEqual(kinds);
  },
);

test('a fill spreads by what can be seen, so it crosses from one kind to another', () => {
  const world = running(
    { tool: 'paint', shape: box([8, 0, 0], [9, 0, 15]), color: STONE, kind: 'rock' },
    { tool: 'fill', at: [0, 0, 0], color: '#f00' },
  );
  expect([8, 15].map((x) => entryAt(world, [x, 0, 0]))).toEqual([0xff0000, 0xff0000]);
});

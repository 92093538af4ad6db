import { describe, expect, test } from 'vitest';
import type { Command } from '../../edits/command';
import { fuzzRoom } from '../../testing/fuzz-room';
import { randomSandyWorld } from '../../testing/random-worlds';
import { add, corruptBasin, flood, imbalance, pour, remove, scene } from '../../testing/scenes';
import { sharedState } from '../../testing/shared-state';
import { SimulatedRoom } from '../../testing/simulated-room';
import { Draft, voxelAt } from '../../voxels/voxels';
import { hashOf } from '../../world/world';

/**
 * A command is made for the world as it is, so it can only fail by naming what another has removed or changed
 * since, or by asking for a stroke that the player's own waiting edits have used up.
 */
function expectedStatuses(commands: Command[]): unknown[] {
  const [gone, undoable] = [new Set<string>(), new Set<string>()];
  const orStored = (refusal): unknown => expect.toBeOneOf(['stored', refusal]);
  return commands.map((command) => {
    if (command.tool === 'undo' || command.tool === 'redo')
      return orStored(`You have nothing to ${command.tool}.`);
    if (command.tool === 'move') return orStored(expect.stringContaining('changed those voxels'));
    if (command.tool === 'replaceColor') return orStored(expect.stringContaining('No voxel has that colour'));
    if (!('id' in command)) return 'stored';
    const missing = `There is nothing called "${command.id}" in this world. It may have been removed.`;
    // An undo may have taken a fixture that a page added, or brought back one that a page removed.
    if (/^[A-Z]/.test(command.id) || undoable.has(command.id)) return orStored(missing);
    if (gone.has(command.id)) return missing;
    if (command.tool === 'removeFixture') undoable.add(command.id);
    if (command.tool === 'dismantle') gone.add(command.id);
    return 'stored';
  });
}

describe('five replicas that edit under delay, drops and late joins', () => {
  test('end as the server does, with each edit applied once, whatever they try', async () => {
    const tried = new Set<string>();
    const sources = ['spring', 'sink', 'rain', 'storm', 'dry', 'edges: sea', 'edges: drain'];
    const others = ['gate', 'fountain', 'adjust', 'dismantle', 'a gauge sample', 'a boat at the end'];
    const studio = ['raise', 'lower', 'flatten', 'smooth', 'fill', 'stamp', 'recolor', 'undo', 'redo'];
    const page = ['move', 'replaceColor', 'addFixture', 'removeFixture', 'setGate'];
    const sand = ['sand', 'shapeSand', 'sandTower'];
    const untried = () =>
      [...sources, ...others, ...studio, ...page, ...sand].filter((name) => !tried.has(name));
    // A new kind of command changes what every seed draws, so seeds are added until all has been tried.
    for (let seed = 1; seed <= 5 || (seed <= 15 && untried().length > 0); seed++) {
      const { room, receipts, drops } = await fuzzRoom(seed, 100);
      expect(room.players).toHaveLength(5);
      expect(drops).toBeGreaterThan(2);
      expect(room.strays(), `seed ${seed}`).toEqual([]);
      // They got there by following frames, and not by being repaired.
      expect(room.players.map(({ replica }) => replica.stats.snapshots.repair)).toEqual([0, 0, 0, 0, 0]);
      expect(room.players.map(({ world }) => imbalance(world))).toEqual([0, 0, 0, 0, 0]);

      for (const { world } of room.players)
        expect(sharedState(world), `seed ${seed}`).toEqual(sharedState(room.world));

      for (const { replica, identity } of room.players)
        expect(replica.history).toEqual(room.world.history.depthOf(identity.player));

      const stored = room.journal.history.flatMap(({ edits }) => edits);
      expect(stored).toHaveLength([...receipts.values()].flat().length);
      expect(stored.map(({ sender, counter }) => receipts.get(sender)![counter - 1].status)).toEqual(
        expectedStatuses(stored.map(({ command }) => command)),
      );
      for (const { sender, counter, command } of stored)
        if (receipts.get(sender)![counter - 1].status === 'stored')
          tried.add(command.tool === 'place' ? command.fixture.kind : command.tool);
      for (const { command } of stored)
        if (command.tool === 'configure') tried.add(`edges: ${command.settings.edges}`);
      if ([...room.world.states.of('gauge').values()].some(({ recent }) => recent.length > 0))
        tried.add('a gauge sample');
      if (room.world.states.of('boat').size > 0) tried.add('a boat at the end');
      for (const { identity } of room.players) {
        const counters = stored
          .filter(({ sender }) => sender === identity.sender)
          .map(({ counter }) => counter);
        expect(counters).toEqual(counters.map((_, i) => i + 1));
      }
    }
    expect(untried()).toEqual([]);
  });

  test.each([6, 7])(
    'end as the server does on a planet, as its spin and its moon change (seed %i)',
    async (seed) => {
      const planet = randomSandyWorld(seed);
      // Whoever joins late has to find this moon from the tick alone.
      planet.configure({ moonMass: 20, moonDistance: 10, moonOrbit: 5 });
      const { room, drops } = await fuzzRoom(seed, 100, planet);
      expect([room.players.length, drops > 2, room.strays()]).toEqual([5, true, []]);
      for (const { world, replica } of room.players) {
        expect([replica.stats.snapshots.repair, imbalance(world)]).toEqual([0, 0]);
        expect(sharedState(world)).toEqual(sharedState(room.world));
      }
      const commands = room.journal.history.flatMap(({ edits }) => edits.map(({ command }) => command));
      expect(commands.some((command) => command.tool === 'configure' && 'day' in command.settings)).toBe(
        true,
      );
    },
  );

  test('are told apart from the server by one corrupt basin', async () => {
    const { room } = await fuzzRoom(5, 40);
    corruptBasin(room.players[1].world, 3, 3, 0.37);
    expect(room.strays()).toEqual([room.players[1].identity.name]);
  });
});

describe('a replica that has gone wrong', () => {
  test('is repaired by one snapshot of at most a quarter of 512², in a flood with edits and 200 ms of delay', async () => {
    const room = new SimulatedRoom(scene([512, 16, 512], flood([244, 0, 244], [268, 9, 268])));
    const player = await room.join('victim', 200);
    const { stats } = player.replica;
    const tilesOfJoin = stats.tiles;
    expect(tilesOfJoin).toBe(256);

    // On a tile's corner, so that the error spreads into four.
    corruptBasin(player.world, 255, 255, 14);
    let edits = 0;
    await room.until(() => {
      if (room.authority.timeline.seq % 4 === 0) {
        const x = 250 + (edits++ % 10);
        player.edit(edits % 2 ? add([x, 0, 255], [x, 2, 256]) : pour([x, 8, 253], [x + 1, 9, 257]));
      }
      return stats.snapshots.repair > 0;
    });
    const repairedAt = player.replica.seq;
    await room.until(() => player.replica.verified.seq > repairedAt);
    await room.drain();

    expect(edits).toBeGreaterThan(3);
    expect(room.world.water.asleep).toBe(false);
    expect(room.strays()).toEqual([]);
    expect(stats.snapshots).toEqual({ join: 1, repair: 1, skip: 0, watch: 0 });
    // The snapshot is taken within 48 steps of the wrong hash. At two columns a step, that is three rings of tiles.
    expect(stats.tiles - tilesOfJoin).toBeLessThanOrEqual(8 * 8);
  });

  test('has its voxels repaired, with the basins and the water around them', async () => {
    const room = new SimulatedRoom(scene([64, 16, 16], flood([0, 0, 0], [40, 5, 15])));
    const player = await room.join('victim', 100);
    const { world } = player;
    const column = world.grid.columnAt(32, 8);
    const draft = new Draft(world.voxels);
    draft.fill(column, 2, 4, 1);
    world.voxels.commit(draft);
    world.reshape([column]);
    await room.drain();
    expect(room.strays()).toEqual(['victim']);

    await room.until(() => player.replica.verified.seq > 0);
    await room.drain();
    expect(voxelAt(world.voxels, 32, 2, 8)).toBe(0);
    expect(world.basins.roofedCount).toBe(0);
    expect(room.strays()).toEqual([]);
    expect(player.replica.stats.snapshots.repair).toBe(1);
  });

  test('has its palette repaired, with no tile sent', async () => {
    const room = new SimulatedRoom(scene([16, 16, 16], add([0, 0, 0])));
    const player = await room.join('victim');
    player.world.palette.entries[0] = 0xff00ff;
    await room.until(() => player.replica.verified.seq > 0);
    expect(player.world.palette.entries).toEqual([0x8a8f98]);
    expect(player.replica.stats).toMatchObject({ tiles: 1, snapshots: { repair: 1 } });
  });

  test('disconnects at a gap in the frames, and is right again once it is back', async () => {
    const room = new SimulatedRoom(scene([16, 16, 16], flood([0, 0, 0], [3, 5, 15])));
    const player = await room.join('victim', 100);
    await room.tick(10);
    player.connection!.toClient.length = 0;
    await room.until(() => player.connection === null);
    const receipt = player.edit(remove([0, 0, 0]));
    player.connect();
    await room.drain();
    expect(receipt.status).toBe('stored');
    expect(hashOf(player.world)).toBe(hashOf(room.world));
  });
});

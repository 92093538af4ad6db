import { expect, test } from 'vitest';
import { type Command, isHistoryCommand } from '../../edits/command';
import { editContextOf } from '../../edits/history/targets';
import { fixturesOf } from '../../fixtures/fixture';
import { layersOf, wallOf } from '../../fixtures/gate';
import { allCells, cellsIn, entryAt } from '../../testing/cells';
import { type Action, fuzzRoom } from '../../testing/fuzz-room';
import { randomFixture, randomMove } from '../../testing/random-commands';
import { anyOf, randomInteger, randomShape } from '../../testing/random-edits';
import { add, flood, imbalance, scene } from '../../testing/scenes';
import { sharedState } from '../../testing/shared-state';
import { rgbFromHex } from '../../voxels/palette';
import { voxelAt } from '../../voxels/voxels';
import type { World } from '../../world/world';
import { LogApplier } from '../log/log-applier';

const SIZE = [16, 16, 16] as const;
const CELLS = allCells(SIZE);
/** So few that players often build in a colour which another has just replaced, or replaced with. */
const COLORS = ['#8a8f98', '#d9824b', '#7fae4e'];

const start = () => scene(SIZE, add([0, 0, 0], [15, 4, 15]), flood([0, 5, 0], [7, 6, 15]));

/** The colour of each cell of the land, or null for air. */
function colorsOf(world: World) {
  const { voxels, palette } = editContextOf(world);
  return CELLS.map((cell) => palette.entries[voxelAt(voxels, ...cell) - 1] ?? null);
}

/** What pages send, made from the world as that page has it, which is behind the server's. */
function pageActions(seenBy: Map<string, unknown[]>): Action {
  return (random, room, { replica, identity }) => {
    const world = replica.stats.snapshots.join > 0 ? replica.world! : room.world;
    const [shape, color] = [randomShape(random, SIZE), anyOf(random, COLORS)];
    const [id, fixture] = anyOf(random, [...world.fixtures]) ?? [];
    const box = [
      [randomInteger(random, 0, 15), 2, 3],
      [15, 7, 4],
    ] as const;
    const move = () => {
      const command = randomMove(random, world);
      seenBy.set(JSON.stringify(command, sortedKeys), colorsOf(world));
      return command;
    };
    const command = anyOf<() => Command | null | undefined | false | ''>(random, [
      ...(['add', 'add', 'paint', 'remove'] as const).map((tool) => () => ({ tool, shape, color })),
      ...(['undo', 'undo', 'undo', 'redo', 'redo', 'cancel'] as const).map((tool) => () => ({ tool })),
      ...[move, move, move, move],
      () => ({ tool: 'replaceColor', from: rgbFromHex(anyOf(random, COLORS)), color }),
      () => ({ tool: 'addFixture', fixture: randomFixture(random, world) }),
      () => ({ tool: 'addFixture', fixture: { kind: 'gate', box, height: 6 } }),
      () => id && { tool: 'removeFixture', id },
      () =>
        fixture?.kind === 'gate' && {
          tool: 'setGate',
          id: id!,
          height: randomInteger(random, 0, layersOf(fixture)),
        },
      () =>
        identity.role === 'owner' && {
          tool: 'takeBack',
          player: anyOf(random, room.players).identity.player,
        },
    ])();
    return [command || { tool: 'add', shape, color }, randomInteger(random, 1, 30)];
  };
}

const sortedKeys = (_, value) =>
  value?.tool ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value;

/** Plays a room's log again, and lists each time that a command changed what somebody else had made since. */
function harmIn(room, seenBy: Map<string, unknown[]>, counts: Record<string, number>): string[] {
  const world = start();
  const applier = new LogApplier(world, { counters: [] });
  const harm: string[] = [];
  /** Who last changed each cell, and whether they chose its colour. A move carries colours that others chose. */
  const makers: ({ player: string; choseColor: boolean } | null)[] = CELLS.map(() => null);
  const placers = new Map<string, string>();
  let [before, fixturesBefore] = [colorsOf(world), world.fixtures];
  for (const entry of room.journal.history) {
    applier.apply(entry, (result) => {
      const { command, player } = result.edit;
      const after = colorsOf(world);
      const changed = CELLS.flatMap((_, i) => (after[i] === before[i] ? [] : [i]));
      const blame = (what: string) =>
        harm.push(`${command.tool} of ${player} in frame ${entry.seq}: ${what}`);
      const name = 'refusal' in result ? `refused ${command.tool}` : command.tool;
      counts[name] = (counts[name] ?? 0) + 1;

      if ('refusal' in result || /Fixture|Gate/.test(command.tool)) {
        if (changed.length > 0) blame('changed the land');
      } else if (isHistoryCommand(command)) {
        const target = command.tool === 'takeBack' ? command.player : player;
        for (const i of changed) {
          const maker = makers[i];
          const isHarmed = maker?.choseColor || after[i] === null || before[i] === null;
          if (maker && maker.player !== target && isHarmed) blame(`cell ${CELLS[i]} of ${maker.player}`);
        }
        // Which of the target's strokes still show is not followed, so all of their cells count as nobody's.
        makers.forEach((maker, i) => maker?.player === target && (makers[i] = null));
        for (const [id] of command.tool === 'redo' ? [] : fixturesBefore)
          if (!world.fixtures.has(id) && placers.get(id) !== target) blame(`took ${id}`);
      } else {
        const seen = command.tool === 'move' && seenBy.get(JSON.stringify(command, sortedKeys))!;
        for (const i of changed) {
          if (seen && (seen[i] === null) !== (before[i] === null))
            blame(`cell ${CELLS[i]}, which it never saw`);
          makers[i] = command.tool === 'replaceColor' ? null : { player, choseColor: !seen };
        }
      }
      for (const [id] of world.fixtures)
        if (command.tool === 'addFixture' && !fixturesBefore.has(id)) placers.set(id, player);
      for (const [id, gate] of fixturesOf(world.fixtures, 'gate')) {
        const wall = wallOf(gate);
        if (wall && cellsIn(world.grid, { box: wall }).some((cell) => entryAt(world, cell) === null))
          blame(`left a hole in ${id}`);
      }
      [before, fixturesBefore] = [after, world.fixtures];
    });
  }
  expect(colorsOf(world)).toEqual(colorsOf(room.world));
  return harm;
}

test('nobody’s later work is changed by another’s undo, move, gate or take-back, and all end alike', async () => {
  const counts: Record<string, number> = {};
  for (const seed of [1, 2, 3, 4]) {
    const seenBy = new Map();
    const { room } = await fuzzRoom(seed, 300, start(), pageActions(seenBy));
    expect(harmIn(room, seenBy, counts).slice(0, 3), `seed ${seed}`).toEqual([]);
    for (const { world, replica } of room.players) {
      expect([replica.stats.snapshots.repair, imbalance(world)]).toEqual([0, 0]);
      expect(sharedState(world), `seed ${seed}`).toEqual(sharedState(room.world));
    }
  }
  const wanted = [
    'undo',
    'redo',
    'cancel',
    'takeBack',
    'move',
    'refused move',
    'replaceColor',
    'removeFixture',
    'setGate',
  ];
  expect(wanted.filter((name) => !(counts[name] >= 3))).toEqual([]);
});

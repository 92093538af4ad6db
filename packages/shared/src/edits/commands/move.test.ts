import { deflateSync } from 'fflate';
import { expect, test } from 'vitest';
import { seededRandom } from '../../mix';
import { entryAt } from '../../testing/cells';
import { randomModel } from '../../testing/random-edits';
import { add, box, flood, imbalance, remove, scene } from '../../testing/scenes';
import type { Vec3 } from '../../vector';
import { flipAlong, orientedSize, turnAbout } from '../../voxels/model';
import { Draft } from '../../voxels/voxels';
import { ONE } from '../../water/units';
import { applyCommand } from '../apply';
import { type Command, sculpt } from '../command';
import { parseCommand } from '../command-schema';
import type { MoveEdit } from './move';
import { pickUp, type Placed, setDown } from './picking-up';
import { stampCommands } from './stamp';

const [STONE, BLUE] = [0x8a8f98, 0x0000ff];
const blue = (tool: 'add' | 'paint', cell: Vec3): Command => ({ tool, shape: box(cell), color: '#00f' });

/** A wall of three voxels along x, and two players. */
function site() {
  const world = scene([16, 16, 16], add([1, 0, 1], [3, 0, 1]));
  const as = (player: string) => (command: Command) => applyCommand(world, parseCommand(command), { player });
  const row = (z: number) => [1, 2, 3, 4].map((x) => entryAt(world, [x, 0, z]));
  const to = (move: MoveEdit, changes: Partial<MoveEdit>) => setDown(world, { ...move, ...changes }).command;
  return { world, ada: as('ada'), bob: as('bob'), row, to, wall: pickUp(world, [1, 0, 1], [4, 2, 1]) };
}

test('what another builds in the box during a carry stays, and what they paint comes along', () => {
  const { ada, bob, row, to, wall } = site();
  bob(blue('add', [4, 0, 1]));
  bob(blue('paint', [1, 0, 1]));
  ada(to(wall, { to: [1, 0, 8] }));
  expect([row(1), row(8)]).toEqual([
    [null, null, null, BLUE],
    [BLUE, STONE, STONE, null],
  ]);
  ada({ tool: 'undo' });
  expect([row(1), row(8)]).toEqual([
    [BLUE, STONE, STONE, BLUE],
    [null, null, null, null],
  ]);
});

test('a flip takes the paint that was added since the wall was set down', () => {
  const { world, ada, bob, row, to, wall } = site();
  const { command, placed } = setDown(world, { ...wall, to: [1, 0, 8] });
  ada(command);
  bob(blue('paint', [1, 0, 8]));
  ada(to(pickUp(world, [1, 0, 8], wall.size, placed), { orientation: flipAlong(0) }));
  expect(row(8)).toEqual([null, STONE, STONE, BLUE]);
});

test.each([
  ['builds where it lands', blue('add', [2, 0, 8])],
  ['digs at it', remove([2, 0, 1])],
])('a move on its way is refused whole if another %s', (_, command) => {
  const { world, ada, bob, to, wall } = site();
  const move = to(wall, { to: [1, 0, 8] });
  bob(command);
  const before = world.landHashes();
  expect(() => ada(move)).toThrow('Somebody changed those voxels meanwhile');
  expect([world.landHashes(), world.history.depthOf('ada').undo]).toEqual([before, 0]);
});

test('four turns give back the neighbours that each covered, and keep every drop', () => {
  const world = scene(
    [16, 16, 16],
    add([4, 0, 8], [10, 2, 8]),
    blue('add', [7, 1, 10]),
    flood([0, 0, 0], [15, 1, 15]),
  );
  const [before, volume] = [world.landHashes(), world.water.volume()];
  let [at, size, placed]: [Vec3, Vec3, Placed?] = [
    [4, 0, 8],
    [7, 3, 1],
  ];
  const seen = [0, 1, 2, 3].map((turn) => {
    const to: Vec3 = turn % 2 ? [4, 0, 8] : [7, 0, 5];
    const step = setDown(world, { ...pickUp(world, at, size, placed), orientation: turnAbout(1), to });
    applyCommand(world, step.command);
    [at, size, placed] = [to, orientedSize(size, turnAbout(1)), step.placed];
    return entryAt(world, [7, 1, 10]);
  });
  expect(seen).toEqual([STONE, BLUE, STONE, BLUE]);
  expect([world.landHashes(), world.water.volume() / ONE, imbalance(world)]).toEqual([
    before,
    volume / ONE,
    0,
  ]);
});

test.each<[string, Partial<MoveEdit>]>([
  ['reaches outside the world', { to: [14, 0, 1] }],
  ['too large to move', { size: [512, 16, 512] }],
  ['each of ±1, ±2 and ±3 once', { orientation: [1, -1, 3] }],
  ['fewer than the 8 cells', { mask: deflateSync(new Uint8Array(7)) }],
  ['its palette ends at 1', { under: deflateSync(new Uint8Array(8).fill(2)) }],
])('a bad move is refused: %s', (reason, changes) => {
  const { ada, to, wall } = site();
  expect(() => ada({ ...to(wall, {}), ...changes })).toThrow(reason);
});

test('an empty selection, and one too intricate for a message, are refused before they are carried', () => {
  const size: Vec3 = [96, 64, 96];
  const world = scene(size);
  expect(() => pickUp(world, [0, 0, 0], size)).toThrow('no voxels');
  for (const piece of stampCommands(randomModel(seededRandom(1), size, 1), [0, 0, 0], world.grid))
    world.voxels.commit(sculpt(new Draft(world.voxels), world.palette, piece).draft);
  expect(() => pickUp(world, [0, 0, 0], size)).toThrow('Cut and paste it instead');
});

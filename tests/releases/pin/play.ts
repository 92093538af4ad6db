/** What the players do in each world before it is stored. A new kind of command or fixture gets a line here. */
import assert from 'node:assert/strict';
import { deflateRawSync } from 'node:zlib';
import type { Cell } from '../../../packages/server/src/api/types';
import { request, requestJson } from '../../requests';
import { idOf, send } from '../players';
import type { Team } from './team';

/** Builds a dammed channel with every kind of fixture, lets it run through two storms, and keeps a checkpoint. */
export async function buildChannel(team: Team): Promise<string> {
  const { link, owner, ada, ben, cy, at, box } = team;
  await owner.configure({ speed: 0 });
  await owner.edit({ tool: 'remove', shape: box([0, 0, 0], [23, 9, 23]) });
  await owner.edit({ tool: 'add', shape: box([0, 0, 0], [23, 3, 11]), color: '#8a7a5a' });
  await owner.edit({ tool: 'add', shape: box([0, 0, 12], [23, 0, 23]), color: '#5a8a4a' });
  await ada.edit({ tool: 'remove', shape: box([1, 1, 3], [23, 3, 8]) });
  await ben.edit({ tool: 'add', shape: box([14, 4, 2], [16, 4, 9]), color: '#a0d0f0', material: 'glass' });
  await ada.edit({ tool: 'paint', shape: box([0, 3, 0], [5, 3, 1]), color: '#e0c060', material: 'metal' });
  await ben.edit({ tool: 'add', shape: box([0, 4, 0], [0, 5, 0]), color: '#ff8020', material: 'glow' });

  await ada.place({ id: 'dam', kind: 'gate', ...box([8, 1, 2], [8, 4, 9]) });
  await ada.place({ id: 'source', kind: 'spring', at: at(2, 1, 5), rate: 9 });
  await ben.place({ id: 'drain', kind: 'sink', at: at(21, 1, 6), rate: 2.5 });
  await ben.place({ id: 'staff', kind: 'gauge', at: at(12, 1, 5), reach: 4 });
  await ada.place({ id: 'ferry', kind: 'boat', at: at(3, 3, 6), course: 'east' });
  await ben.place({
    kind: 'fountain',
    at: at(2, 4, 10),
    mode: 'follow',
    bounce: 0.5,
    speed: 9,
    lean: 20,
    heading: 135,
  });
  await cy.edit({ tool: 'add', shape: box([22, 1, 22], [23, 3, 23]), color: '#c03090' });
  await cy.place({ id: 'leak', kind: 'spring', at: at(20, 1, 23), rate: 0.5 });
  await ada.edit({ tool: 'flood', shape: box([1, 1, 3], [7, 2, 8]) });
  await ada.adjust('dam', { height: 1 });

  await owner.configure({ fluidity: 650, threshold: 40, inertia: 250, evaporation: 0.1 });
  await owner.configure(
    owner.world.planet
      ? { day: 100_000, axisLatitude: 70, moonMass: 2, moonOrbit: 600, metric: 'RadiusIntersection' }
      : { tilt: [-0.01, 0.005], edges: 'drain' },
  );
  await owner.storm({ rain: 2, seconds: 2 });
  await owner.step(70);
  await ada.edit({ tool: 'add', shape: box([18, 4, 0], [19, 6, 1]), color: '#404880' });
  return (
    await requestJson<{ id: string }>(link, 'POST', '/world/checkpoints', { name: 'After the first storm' })
  ).id;
}

/** Leaves the water in mid-flow and mid-storm. */
export async function runSecondStorm(team: Team): Promise<void> {
  const { owner, ben, at } = team;
  await owner.storm({ rain: 4, seconds: 20 });
  await owner.step(50);
  await ben.edit({ tool: 'pour', shape: { sphere: at(4, 6, 5), radius: 2 } });
  await owner.step(17);
  await leaveHistory(team, 1);
}

/** Sends every kind of command, and the sequences in which players' work meets. All of it stays in the log. */
export async function fillLog(team: Team): Promise<void> {
  await useEveryTool(team);
  await workGates(team);
  await recolorAndUndo(team);
  await takeBack(team);
  await sendRefusedEdits(team);
  await team.owner.step(35);
  await leaveHistory(team, 5);
}

async function useEveryTool({ owner, ada, ben, at, box, drag }: Team): Promise<void> {
  const [width, , depth] = owner.world.size;
  // Where the world is wide enough these are cut into slices, as are their undo and redo.
  await owner.edit({
    tool: 'paint',
    shape: {
      box: [
        [0, 0, 0],
        [width - 1, 0, depth - 1],
      ],
    },
    color: '#605040',
  });
  await owner.edit({
    tool: 'add',
    shape: {
      box: [
        [0, 0, 0],
        [width - 1, 0, depth - 1],
      ],
    },
    color: '#706050',
  });
  await owner.undo();
  await owner.redo();
  // On a planet these two reach across seams.
  await ada.edit({ tool: 'add', shape: { sphere: at(27, 2, 12), radius: 3.5 }, color: '#b06030' });
  await ben.edit({ tool: 'raise', at: at(-3, 1, 20), radius: 4, amount: 3, color: '#708040' });

  await ada.edit({ tool: 'raise', at: at(4, 1, 20), radius: 3, amount: 4 });
  await ben.edit({ tool: 'lower', at: at(5, 4, 20), radius: 1.5, amount: 2 });
  await ada.edit({ tool: 'smooth', at: at(3, 3, 20), radius: 2, amount: 2 });
  await ben.edit({ tool: 'flatten', at: at(4, 2, 22), radius: 2, amount: 3 });
  await ada.edit({ tool: 'add', shape: { cylinder: at(11, 1, 21), radius: 2, height: 3 }, color: '#999' });
  await ben.edit({ tool: 'remove', shape: { line: [at(8, 2, 20), at(14, 2, 22)], radius: 0.5 } });
  await ada.edit({ tool: 'fill', at: at(11, 3, 21), color: '#30b0b0', material: 'glass' });
  await drag(ben, '#d0d020', [
    [15, 2, 22],
    [17, 2, 22],
    [18, 3, 21],
  ]);
  await ben.undo();
  await ben.redo();

  await send(ada, stamp(at(10, 5, 9)));
  await send(ben, stamp(at(11, 6, 10)));
  await ada.undo();
  await send(ada, stamp(at(1, 6, 12)));

  await owner.step(10);
  await owner.dry();
  await ada.edit({ tool: 'flood', shape: box([1, 1, 3], [7, 3, 8]) });
  await ben.edit({ tool: 'drain', shape: box([1, 1, 3], [2, 3, 4]) });
  await ben.edit({ tool: 'pour', shape: box([17, 2, 4], [19, 3, 7]) });
  await ada.edit({ tool: 'rain', at: at(12, 0, 12), radius: 6, depth: 0.25 });
  await owner.storm({ rain: 1, seconds: 5 });
  await owner.configure({ rain: 0.5, fluidity: 700 });
  await ada.adjust('ferry', { at: at(4, 3, 5), course: 'drift' });
  await ben.adjust('source', { rate: 4 });
  await owner.step(12);
}

/** Each gate cuts into the channel's banks, at its own x, so that each outcome shows in the end. */
async function workGates({ ada, ben, at, box }: Team): Promise<void> {
  const gate = (id: string, x: number, height?: number) =>
    ada.place({ id, kind: 'gate', ...box([x, 1, 1], [x, 4, 10]), height });
  await gate('opened', 10);
  await ada.adjust('opened', { height: 0 });
  await gate('lowered', 13);
  await ben.adjust('lowered', { height: 2 });
  await gate('removed', 17);
  await ben.dismantle('removed');
  await gate('placed open', 19, 0);

  await gate('built over', 20);
  await ben.edit({ tool: 'add', shape: box([20, 3, 2], [21, 5, 3]), color: '#20c060' });
  await ada.dismantle('built over');
  await ben.undo();
  await ben.redo();

  // The undo passes over the gate and the spring, and takes back the wall that the gate was placed in.
  await ada.edit({ tool: 'add', shape: box([21, 4, 8], [23, 5, 11]), color: '#8040c0' });
  await gate('undone', 22);
  await ada.place({ id: 'passed over', kind: 'spring', at: at(22, 1, 14), rate: 1 });
  await ada.undo();
  await ada.adjust('undone', { height: 3 });
  await ada.redo();
  await ada.undo();
  await ada.dismantle('passed over');
  // This gate was placed before the snapshot.
  await ben.adjust('dam', { height: 4 });
  await ben.adjust('dam', { height: 2 });
}

async function recolorAndUndo({ ada, ben, box }: Team): Promise<void> {
  const recolor = async (voxel: number, color: string, x: number) => {
    await send(ada, { tool: 'recolor', voxel, color, material: 'metal' });
    await ben.edit({ tool: 'add', shape: box([x, 7, 0], [x, 8, 1]), color, material: 'metal' });
  };
  await recolor(1, '#102030', 3);
  await ada.undo();
  await recolor(2, '#203040', 5);
  await ada.undo();
  await ada.redo();
  await recolor(3, '#304050', 7);
  await send(ben, { tool: 'recolor', voxel: 3, color: '#405060' });
  await ada.undo();
}

/** Dee builds, recolours and places fixtures, others build on that, and the owner takes all of Dee's back. */
async function takeBack({ link, owner, ada, ben, dee, at, box }: Team): Promise<void> {
  await dee.edit({ tool: 'add', shape: box([2, 4, 2], [6, 5, 4]), color: '#f01010' });
  await dee.edit({ tool: 'remove', shape: box([0, 2, 9], [3, 3, 11]) });
  await send(dee, { tool: 'recolor', voxel: 4, color: '#10f010' });
  await dee.place({ id: 'nuisance', kind: 'gate', ...box([5, 1, 1], [5, 4, 10]) });
  await dee.place({ id: 'spy', kind: 'gauge', at: at(3, 1, 4) });
  await ada.edit({ tool: 'paint', shape: box([4, 4, 2], [5, 5, 3]), color: '#f0f0f0' });
  await ben.edit({ tool: 'add', shape: box([9, 7, 0], [9, 8, 1]), color: '#10f010' });
  await send(owner, { tool: 'takeBack', player: await idOf(link, 'Dee') });
}

/** These are stored before they are tried, so a replay has to refuse them again. */
async function sendRefusedEdits({ owner, ada, dee, at, box }: Team): Promise<void> {
  const refused = { name: 'Refusal' };
  await assert.rejects(dee.undo(), refused);
  await assert.rejects(dee.redo(), refused);
  await assert.rejects(ada.place({ id: 'dam', kind: 'gate', ...box([0, 6, 6], [3, 8, 6]) }), refused);
  await assert.rejects(ada.adjust('dam', { height: 9 }), refused);
  await assert.rejects(ada.dismantle('removed'), refused);
  await assert.rejects(
    ada.edit({ tool: 'add', shape: { sphere: at(0, 900, 0), radius: 1 }, color: '#123' }),
    refused,
  );
  // This one is refused for lack of permission, and only its refusal is stored.
  await assert.rejects(send(ada, { tool: 'takeBack', player: 'anybody' }), refused);
  await owner.edit({ tool: 'pour', shape: { sphere: at(3, 5, 6), radius: 1 } });
}

/** Ends with overlapping strokes for Ada and Ben to undo and redo, and a fixture among them. See `visit.ts`. */
async function leaveHistory({ ada, ben, at, box, drag }: Team, y: number): Promise<void> {
  await ada.edit({ tool: 'add', shape: box([8, y, 13], [14, y + 1, 16]), color: '#c04040' });
  await ben.edit({ tool: 'add', shape: box([12, y, 14], [18, y + 2, 17]), color: '#4040c0' });
  await drag(ada, '#40c0a0', [
    [10, y + 2, 15],
    [12, y + 2, 15],
    [14, y + 2, 16],
  ]);
  await ada.place({ id: `marker ${y}`, kind: 'fountain', at: at(20, y, 14) });
  await ben.edit({ tool: 'remove', shape: box([9, y, 14], [13, y + 1, 14]) });
  await ada.edit({ tool: 'paint', shape: box([8, y, 13], [16, y + 1, 15]), color: '#e0e0e0' });
  await ben.undo();
  await ada.undo();
}

/** Sets the owner's rules and removes a player. Both are stored beside the world. */
export async function setRules(link: string): Promise<void> {
  await request(link, 'PUT', `/world/people/${await idOf(link, 'Dee')}`, { removed: true });
  await request(link, 'POST', '/world/links/view');
  await request(link, 'PATCH', '/world', { frozen: true, chatOff: true });
}

/** A piece of 3 × 2 × 3 cells, of air and two colours. The second is glowing. */
function stamp(at: Cell): object {
  const cells = new Uint8Array(
    deflateRawSync(Uint8Array.from({ length: 18 }, (_, i) => ((i * i + i) % 5) % 3)),
  );
  return { tool: 'stamp', at, size: [3, 2, 3], palette: [0x6090f0, (3 << 24) | 0xf06090], cells };
}

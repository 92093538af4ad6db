/**
 * Goes through a stored world and writes down all that it finds. The release's build makes this record when the
 * release is pinned, today's build makes it in the tests, and the two are compared.
 */
import type { Player } from '../../packages/server/src/api/types';
import { download, request, requestJson } from '../requests';
import type { Build } from './build';
import { connectAs, idOf, send } from './players';
import { changes, stateOf, voxelsOf, waterOf } from './state';

export type StoredWorldRecord = Awaited<ReturnType<typeof visitStoredWorld>>;
export type FileRecord = Awaited<ReturnType<typeof visitFile>>;

interface WorldInfo {
  id: string;
  name: string;
  role: string;
  rules: object;
  links: Record<string, string>;
}

/** How many more steps are run to show whether the flows and the storm were kept, which no call reads directly. */
const EXTRA_STEPS = 8;

/** The players have different depths to undo and redo, and their strokes overlap. */
const HISTORY_WALK = [
  ['Ben', 'redo'],
  ['Ada', 'redo'],
  ['Ada', 'undo'],
  ['Ada', 'undo'],
  ['Ben', 'undo'],
  ['Ben', 'undo'],
  ['Ada', 'undo'],
  ['Ada', 'redo'],
] as const;

/** Records a stored world. This changes the world, so use a copy. */
export async function visitStoredWorld(build: Build, ownerLink: string) {
  const info = await requestJson<WorldInfo>(ownerLink, 'GET', '/world');
  const linkTo = (role: string): string => new URL(`#${info.links[role]}`, ownerLink).href;
  const roles = [];
  for (const role of ['edit', 'view'])
    roles.push((await requestJson<WorldInfo>(linkTo(role), 'GET', '/world')).role);
  const people = await requestJson<object[]>(ownerLink, 'GET', '/world/people');
  const checkpoints = await requestJson<{ id: string; name: string | null }[]>(
    ownerLink,
    'GET',
    '/world/checkpoints',
  );
  const materials = await materialsOf(ownerLink);
  await request(ownerLink, 'PATCH', '/world', { frozen: false });

  const owner = await connectAs(build, ownerLink, 'Owner');
  const players = {
    Ada: await connectAs(build, linkTo('edit'), 'Ada'),
    Ben: await connectAs(build, linkTo('edit'), 'Ben'),
  };
  const history = [];
  let state, waterLater;
  try {
    state = stateOf(owner.world);
    await owner.step(EXTRA_STEPS);
    waterLater = changes(state.water, waterOf(owner.world));

    let { voxels } = state;
    const record = (action: string, { world }: Player) => {
      const before = voxels;
      voxels = voxelsOf(world);
      return { action, voxels: changes(before, voxels), fixtures: world.fixtures.map(({ id }) => id) };
    };
    for (const [name, action] of HISTORY_WALK) {
      await players[name][action]();
      history.push(record(`${name}: ${action}`, players[name]));
    }
    await send(owner, { tool: 'takeBack', player: await idOf(ownerLink, 'Cy') });
    history.push(record('Owner: take back all by Cy', owner));
  } finally {
    await Promise.all([owner, players.Ada, players.Ben].map((player) => player.close()));
  }
  return { info, roles, people, checkpoints, materials, state, waterLater, history };
}

export type CheckpointRecord = Awaited<ReturnType<typeof visitCheckpoint>>;

/** Restores a checkpoint, which brings back its undo history too. */
export async function visitCheckpoint(build: Build, ownerLink: string, id: string) {
  await request(ownerLink, 'POST', `/world/checkpoints/${id}/restore`, { what: 'all' });
  const ada = await connectAs(build, ownerLink, 'Ada');
  try {
    const state = stateOf(ada.world);
    await ada.undo();
    return { state, undone: changes(state.voxels, voxelsOf(ada.world)) };
  } finally {
    await ada.close();
  }
}

export async function visitFile({ api }: Build, bytes: Uint8Array) {
  const world = await api.importWorld(bytes);
  const state = stateOf(world);
  world.step(EXTRA_STEPS);
  return { state, waterLater: changes(state.water, waterOf(world)) };
}

/** No call reads a voxel's material, but a glTF export names each one in use, as in "metal #e0c060". */
async function materialsOf(link: string): Promise<string[]> {
  const glb = await download(link, 'glb');
  const json = glb.toString('utf8', 20, 20 + glb.readUInt32LE(12));
  const { materials } = JSON.parse(json) as { materials: { name: string }[] };
  return materials
    .map(({ name }) => name)
    .filter((name) => name.includes('#'))
    .sort();
}

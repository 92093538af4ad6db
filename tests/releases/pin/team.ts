/** The players of one world, with what they need to build on its site. */
import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { Client } from 'colyseus.js';
import { pack } from 'msgpackr';
import type { Cell } from '../../../packages/server/src/api/types';
import { requestJson } from '../../requests';
import type { Build } from '../build';
import { connectAs, type NamedPlayer } from '../players';

export type Team = Awaited<ReturnType<typeof joinTeam>>;

export async function joinTeam(build: Build, link: string, site: Cell) {
  const { links } = await requestJson<{ links: { edit: string } }>(link, 'GET', '/world');
  const editLink = new URL(`#${links.edit}`, link).href;
  const owner = await connectAs(build, link, 'Owner');
  const [ada, ben, cy, dee] = await Promise.all(
    ['Ada', 'Ben', 'Cy', 'Dee'].map((name) => connectAs(build, editLink, name)),
  );
  const at = (x: number, y: number, z: number): Cell => [site[0] + x, site[1] + y, site[2] + z];
  const box = (low: Cell, high: Cell): { box: [Cell, Cell] } => ({ box: [at(...low), at(...high)] });

  /** Drags a brush as the page does: several dabs that are one stroke. A script's edits are a stroke each. */
  async function drag(player: NamedPlayer, color: string, cells: Cell[]): Promise<void> {
    const joinRequest = { ...player.joinRequest, sender: randomUUID() };
    const seat = await requestJson<Parameters<Client['consumeSeatReservation']>[0]>(
      editLink,
      'POST',
      '/join',
      joinRequest,
    );
    const room = await new Client(new URL(link).origin).consumeSeatReservation(seat);
    room.onMessage('*', () => undefined);
    for (const [i, cell] of cells.entries()) {
      const dab = { tool: 'add', color, shape: { sphere: at(...cell), radius: 1 } };
      // The Edit message of docs/contributors/protocol.md: its type, a counter, the stroke and the command.
      room.sendBytes(0, pack([0, i + 1, 1, dab]));
      for (let tries = 0; player.world.voxel(...at(...cell)) !== color; tries++) {
        if (tries === 1000) throw new Error('A dab did not arrive. Has the Edit message changed?');
        await sleep(10);
      }
    }
    await room.leave();
  }

  const leave = () => Promise.all([owner, ada, ben, cy, dee].map((player) => player.close()));
  return { link, owner, ada, ben, cy, dee, at, box, drag, leave };
}

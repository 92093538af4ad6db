/** What the players of a crowd do. Each sends what a page would. */
import { seededRandom } from '@spillway/shared/mix';
import { packPose } from '@spillway/shared/sync/poses/records';
import { packCommand, packCursor } from '@spillway/shared/sync/protocol/packed';
import { ToServer } from '@spillway/shared/sync/protocol/protocol';
import { groundAt } from '@spillway/shared/testing/cells';
import type { Vec3 } from '@spillway/shared/vector';
import type { World } from '@spillway/shared/world/world';
import type { LoadClient } from './clients';
import { DABS_PER_SECOND } from './plan';

const POSES_PER_SECOND = 16;
/** Each walker goes round a circle of this radius at this many voxels a second. */
const [CIRCLE, SPEED] = [6, 4];

export interface Actor {
  readonly periodMs: number;
  act(nowMs: number): void;
}

/** Returns a column at least `margin` inside the world. */
function randomColumn({ grid }: World, random: () => number, margin: number): number[] {
  return [0, 2].map((axis) => margin + Math.floor(random() * (grid.size[axis] - 2 * margin)));
}

/** Makes strokes of one second that begin on the ground, and add and remove in turn, with a cursor after each dab. */
export function sculptor(client: LoadClient, terrain: World, seed: number): Actor {
  const random = seededRandom(seed);
  // The first stroke is cut short, so that the sculptors do not all begin theirs at once.
  let dab = Math.floor(random() * DABS_PER_SECOND);
  let start: Vec3 | null = null;
  return {
    periodMs: 1000 / DABS_PER_SECOND,
    act() {
      const [stroke, along] = [Math.floor(dab / DABS_PER_SECOND), dab++ % DABS_PER_SECOND];
      if (!start || along === 0) {
        const [x, z] = randomColumn(terrain, random, DABS_PER_SECOND / 2);
        start = [x - DABS_PER_SECOND / 2, groundAt(terrain, x, z), z];
      }
      const shape = { sphere: [start[0] + along, start[1], start[2]], radius: 3 } as const;
      const adds = (Math.floor(seed / 10) + stroke) % 2 === 0;
      client.edit(
        stroke,
        packCommand(adds ? { tool: 'add', shape, color: '#b08850' } : { tool: 'remove', shape }),
      );
      client.send([ToServer.Cursor, packCursor({ shape, color: 0xb08850 })]);
    },
  };
}

export function walker(client: LoadClient, terrain: World, seed: number): Actor {
  const centre = randomColumn(terrain, seededRandom(seed), CIRCLE + 1);
  return {
    periodMs: 1000 / POSES_PER_SECOND,
    act(clockMs) {
      const angle = seed + (SPEED * clockMs) / 1000 / CIRCLE;
      const [x, z] = [centre[0] + CIRCLE * Math.sin(angle), centre[1] + CIRCLE * Math.cos(angle)];
      const position: Vec3 = [x, groundAt(terrain, Math.floor(x), Math.floor(z)), z];
      const pose = { stance: 'standing', position, heading: angle + Math.PI / 2, pitch: 0 } as const;
      client.send([ToServer.Pose, packPose({ pose, clockMs, isResting: false, teleports: 0 })]);
    },
  };
}

/** Sends the one pose of a camera that stands still. */
export function lookSomewhere(client: LoadClient, terrain: World, seed: number): void {
  const [x, z] = randomColumn(terrain, seededRandom(seed), 0);
  const position: Vec3 = [x, groundAt(terrain, x, z), z];
  const pose = { stance: 'camera', position, heading: seed, pitch: -0.5, distance: 60 } as const;
  client.send([ToServer.Pose, packPose({ pose, clockMs: 0, isResting: true, teleports: 0 })]);
}

/** What a world holds, read through the public calls into plain data. */
import { createHash } from 'node:crypto';
import type { WorldReader } from '../../packages/server/src/api/types';

/** A short digest for each row of columns along x, by its z. It keeps the record small, and shows where two differ. */
export type Rows = Record<number, string>;

export type WorldState = ReturnType<typeof stateOf>;

/** The colour of every voxel. */
export function voxelsOf(world: WorldReader): Rows {
  return digestRows(world, (x, z, height) => {
    let runs = '';
    for (let y = 0, below; y < height; y++) {
      const color = world.voxel(x, y, z);
      if (color !== below) runs += `${y}${(below = color)} `;
    }
    return runs;
  });
}

/** The depth of the water in every basin. */
export function waterOf(world: WorldReader): Rows {
  return digestRows(world, (x, z, height) => {
    let depths = '';
    // The layer over the world's top is air too, and is the sky's basin in a column that is solid to the top.
    for (let y = 0, isOnFloor = true; y <= height; y++) {
      const isAir = world.voxel(x, y, z) === null;
      if (isAir && isOnFloor) depths += `${world.waterDepth(x, y, z)} `;
      isOnFloor = !isAir;
    }
    return depths;
  });
}

export function stateOf(world: WorldReader) {
  const { size, planet, settings, fixtures, tick, ledger } = world;
  const byId = <Value>(kind: string, read: (id: string) => Value): Record<string, Value> =>
    Object.fromEntries(fixtures.filter((one) => one.kind === kind).map(({ id }) => [id, read(id)]));
  return {
    size,
    planet,
    settings,
    fixtures,
    tick,
    ledger,
    volume: world.waterVolume(),
    boats: byId('boat', (id) => world.boat(id)),
    gauges: byId('gauge', (id) => world.gauge(id)),
    voxels: voxelsOf(world),
    water: waterOf(world),
  };
}

/** The rows that differ, as they are in `after`. */
export function changes(before: Rows, after: Rows): Rows {
  return Object.fromEntries(Object.entries(after).filter(([z, digest]) => before[Number(z)] !== digest));
}

function digestRows(world: WorldReader, readColumn: (x: number, z: number, height: number) => string): Rows {
  const [width, height, depth] = world.size;
  const rows: Rows = {};
  for (let z = 0; z < depth; z++) {
    const columns = Array.from({ length: width }, (_, x) => readColumn(x, z, height));
    rows[z] = createHash('sha256').update(columns.join()).digest('hex').slice(0, 8);
  }
  return rows;
}

/** The bytes of a tile, as they are sent and stored: its land, and its h_OQ snapshot. `docs/protocol.md` lays them out. */
import { packSmall, unpackSmall } from '../packing';
import type { Chunk } from '../voxels/chunk';
import { Patch } from '../water/backend';
import { floorOf, type Slots } from '../water/slots';
import { TILE, TILE_COLUMNS } from './grid';
import { TileCache } from './tile-cache';
import type { Simulation, World } from './world';

type Land = [chunks: Chunk[], startLevelSteps: number[]];
type Water = [hOQSteps: (number | null)[], tight: number[], flows: number[]];

/** Encodes a world's tiles, each only once for as long as it stays the same. */
export class TileEncoder {
  readonly land: TileCache<Uint8Array>;
  readonly water: TileCache<Uint8Array>;

  constructor(world: Simulation) {
    this.land = new TileCache(world.voxels.versions, (tile) => encodeLand(world, tile));
    this.water = new TileCache(world.water.versions, (tile) => encodeWater(world, tile));
  }
}

function encodeLand({ voxels, startLevels }: World, tile: number): Uint8Array {
  const levels = startLevels.subarray(tile * TILE_COLUMNS, (tile + 1) * TILE_COLUMNS);
  const steps = Array.from(levels, (level, i) => level - (i > 0 ? levels[i - 1] : 0));
  return packSmall([voxels.stack(tile), steps] satisfies Land);
}

/** Replaces a tile's voxels, and leaves it dry. The links to its neighbours restart too, so load water last. */
export function loadLand(world: World, tile: number, bytes: Uint8Array): void {
  const { grid } = world;
  const [chunks, steps] = unpackSmall(bytes) as Land;
  let level = 0;
  steps.forEach((step, i) => (world.startLevels[tile * TILE_COLUMNS + i] = level += step));
  const changed = chunks.map((chunk, layer) => world.voxels.replace(tile * grid.layers + layer, chunk));
  world.reshape(grid.columnsOf(tile));
  if (!changed.includes(true)) return;
  const [x, z] = [grid.xOf(tile * TILE_COLUMNS), grid.zOf(tile * TILE_COLUMNS)];
  world.onVoxelsChanged?.([
    [x, changed.indexOf(true) * TILE, z],
    [x + TILE - 1, changed.lastIndexOf(true) * TILE + TILE - 1, z + TILE - 1],
  ]);
}

/** A tile's basins and the links it owns, in an order that is the same on every machine. */
function listSlots(
  slots: Slots,
  tile: number,
): { basins: [column: number, slot: number][]; links: number[] } {
  const columns = slots.grid.columnsOf(tile);
  const basins: [number, number][] = [];
  const links: number[] = [];
  for (const column of columns) for (const basin of slots.chain(column)) basins.push([column, basin]);
  for (const axis of [0, 1])
    for (const column of columns) links.push(...slots.chain(slots.skyLink(column, axis)));
  return { basins, links };
}

function encodeWater({ basins: slots, water: { state }, startLevels }: Simulation, tile: number): Uint8Array {
  const { basins, links } = listSlots(slots, tile);
  const tight: number[] = [];
  let last = 0;
  const steps = basins.map(([column, basin]) => {
    if (basin !== column) tight.push(state[basin + 1]);
    if (state[basin] === 0) return null;
    const hOQ = floorOf(slots.shape[basin]) + state[basin] - startLevels[column];
    const step = hOQ - last;
    last = hOQ;
    return step;
  });
  return packSmall([steps, tight, links.map((link) => state[link])] satisfies Water);
}

/** Replaces a tile's water. If its voxels have drifted the values may land amiss, which the next hash catches. */
export function loadWater(
  { basins: slots, water, startLevels }: World,
  tile: number,
  bytes: Uint8Array,
): void {
  const [steps, tight, flows] = unpackSmall(bytes) as Water;
  const { basins, links } = listSlots(slots, tile);
  const patch = new Patch();
  let hOQ = 0;
  let roofed = 0;
  basins.forEach(([column, basin], i) => {
    const step = steps.at(i) ?? null;
    hOQ += step ?? 0;
    patch.set(
      basin,
      step === null ? 0 : Math.max(0, startLevels[column] + hOQ - floorOf(slots.shape[basin])),
    );
    if (basin !== column) patch.set(basin + 1, tight.at(roofed++) ?? 0);
  });
  links.forEach((link, i) => patch.set(link, flows.at(i) ?? 0));
  patch.set(slots.firstTile + tile, 1);
  water.write(patch);
}

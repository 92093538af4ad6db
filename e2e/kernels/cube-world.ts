import { randomCaveWorld } from '@spillway/shared/testing/random-worlds';
import { Levels } from '@spillway/shared/water/levels';
import { floorOf } from '@spillway/shared/water/slots';
import { type Face, type Join, TILE_COLUMNS } from '@spillway/shared/world/grid';
import { createSimulation, type Simulation } from '@spillway/shared/world/world';

/** A cube unfolded as a staircase: a face joins the ones before and after it straight, and two away turned. */
const CUBE = Array.from({ length: 6 }, (_, face): Face => {
  const to = (offset: number): Join => ({ face: (face + offset + 6) % 6, turned: Math.abs(offset) === 2 });
  return { joins: face % 2 === 0 ? [to(1), to(2), to(-2), to(-1)] : [to(2), to(1), to(-1), to(-2)] };
});

/** Six different cave worlds as the faces of a cube. Their water is at different levels, so it crosses the edges. */
export function cubeWorld(seed: number, side: number): Simulation {
  const faces = CUBE.map((_, face) => randomCaveWorld(seed + face, [side, 32, side]));
  const world = createSimulation({ ...faces[0].charter, name: `Cube ${seed}`, faces: CUBE });
  faces.forEach(({ grid, voxels, basins, water }, face) => {
    for (let tile = 0; tile < grid.tileCount; tile++) {
      const offset = face * grid.tileCount;
      const levels = new Levels();
      world.voxels.replace(offset + tile, voxels.chunk(tile));
      world.reshape(world.grid.columnsOf(offset + tile));
      for (const column of grid.columnsOf(tile)) {
        for (const basin of basins.chain(column)) {
          levels.set(offset * TILE_COLUMNS + column, floorOf(basins.shape[basin]), water.state[basin]);
        }
      }
      world.settle({ levels, gained: 0 });
    }
  });
  return world;
}

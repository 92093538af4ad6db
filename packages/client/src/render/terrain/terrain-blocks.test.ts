import { CUBE } from '@spillway/shared/world/cube-map';
import { Grid } from '@spillway/shared/world/grid';
import type { Planet } from '@spillway/shared/world/planet';
import { spaceOf } from '@spillway/shared/world/space';
import { Group, Material, Vector3 } from 'three/webgpu';
import { expect, test } from 'vitest';
import { BlockMesher } from '../meshing/block-mesher';
import { blocksOf } from '../meshing/blocks';
import { TerrainBlocks } from './terrain-blocks';

test('the side of a planet that faces the eye is drawn, and the far side is not', () => {
  const grid = new Grid([3 * 128, 32, 2 * 128], CUBE);
  const space = spaceOf({ planet: { seaLevel: 8, thickness: 1 } as Planet }, grid);
  const [group, mesher] = [new Group(), new BlockMesher()];
  const blocks = new TerrainBlocks(group, { grid, space }, { solid: new Material(), glass: {} });
  const voxels = new Uint8Array(34 ** 3).fill(1, 2000, 2001);
  blocksOf(grid).forEach((block, i) => {
    const request = { block: i, scale: 1, isWhole: true };
    blocks.revise(block, mesher.mesh({ ...request, chunks: [[0, voxels]] }, new Uint8Array(256), 'upright'));
  });
  blocks.lookFrom(new Vector3(0, 300, 0));
  const shownAt = (from: number, to: number) =>
    group.children
      .filter(({ position: { x, z } }) => {
        const [, height] = space.frameAt([x + 16, 0, z + 16])[1];
        return height > from && height < to;
      })
      .map(({ visible }) => visible);
  expect([new Set(shownAt(0, 1)), new Set(shownAt(-1, -0.9))]).toEqual([new Set([true]), new Set([false])]);
});

import { LIMITS } from '@spillway/shared/limits';
import { type Drop, SPOT_STEPS, type TracerKind } from '@spillway/shared/particles/drop';
import { add, clamp, type Vec3 } from '@spillway/shared/vector';
import type { World } from '@spillway/shared/world/world';
import type { Ray } from 'three/webgpu';
import type { Engine } from '../engine/engine';
import { decodeTexel, texelOf } from '../engine/surface';
import { distance } from './paths';
import type { Aim, Tool, ToolContext } from './tool';

/** Each stroke takes the next colour, so that two streams can be told apart. All stand out against water and foam. */
const COLORS: Record<TracerKind, number[]> = {
  dye: [0xff2d87, 0xffd21f, 0x3dff7a, 0xff7a1a, 0xb44dff],
  floats: [0xff6a1a, 0xffd92e, 0xf5334f],
};
/** A spot's radius is about this many pixels, at any zoom. */
const SPOT_PIXELS = 12;

function radiusOf({ game }: ToolContext): number {
  return clamp(Math.round(SPOT_PIXELS * game.rig.pixelSize), 1, LIMITS.drop.radius);
}

/** Finds the spot where a ray meets the water. The aim is further on, where the ray meets the bed. */
async function spotOnWater(
  { grid, basins, water }: World<Engine>,
  { air, isBehindGlass }: Aim,
  ray: Ray,
): Promise<Vec3> {
  const [x, z] = [0, 2].map((axis) => clamp(air[axis], 0, grid.size[axis] - 1));
  const basin = basins.basinOver(grid.columnAt(x, z), air[1]);
  const { level } = decodeTexel(await water.readTexel(texelOf(basins, basin)));
  const overBed = add([x, level, z], [0.5, 0, 0.5]);
  // A planet is aimed at through its sea already. A ray that meets a wall over the water never reaches the surface, and
  // one that comes through a tank's glass passes its level outside the tank.
  if (grid.globe || air[1] > level || isBehindGlass) return overBed;
  const along = (level - ray.origin.y) / ray.direction.y;
  const met = ray.direction.clone().multiplyScalar(along).add(ray.origin);
  return along > 0 && grid.contains(met.x, 0, met.z) ? met.toArray() : overBed;
}

/** The Dye and Floats tools. They drop along a drag, and go on dropping while the pointer is held still. */
export function tracerTool(kind: TracerKind): Pick<Tool, 'seesThroughGlass' | 'hover' | 'press'> {
  let strokes = 0;
  return {
    seesThroughGlass: true,
    hover: (tools, { air }) => ({ outlines: [{ sphere: air, radius: radiusOf(tools), flat: true }] }),
    press(tools, aim, ray) {
      const { game } = tools;
      const [color, radius] = [COLORS[kind][strokes++ % COLORS[kind].length], radiusOf(tools)];
      const dropOf = (spots: Vec3[]): Drop => [kind, color, radius, spots];
      let latest = { aim, ray: ray.clone() };
      let lastDropped = aim.air;
      let unsent: Promise<Vec3>[] = [];

      // The player's own tracers appear at once. The others are sent them a few times a second.
      const drop = (): void => {
        const { view } = game;
        if (!view || unsent.length === LIMITS.drop.spots) return;
        lastDropped = latest.aim.air;
        const finding = spotOnWater(view.world, latest.aim, latest.ray).then((point) => {
          const [x, y, z] = point.map((value) => Math.floor(value * SPOT_STEPS));
          view.animator.drop(dropOf([[x, y + 1, z]]));
          game.sound.play('drip', point, true);
          return [x, y + 1, z] as const;
        });
        unsent.push(finding);
      };
      const send = (): void => {
        if (unsent.length > 0) void Promise.all(unsent).then((spots) => game.replica.drop(dropOf(spots)));
        unsent = [];
      };
      drop();
      return {
        move(aim, ray) {
          if (!aim || !tools.voxels.grid.contains(aim.air[0], 0, aim.air[2])) return;
          latest = { aim, ray: ray.clone() };
          const spacing = kind === 'dye' ? radius : 2 * radius;
          if (distance(tools.voxels.grid, lastDropped, aim.air) >= spacing) drop();
        },
        preview: () => ({}),
        repeat() {
          if (unsent.length === 0) drop();
          send();
        },
        end: send,
      };
    },
  };
}

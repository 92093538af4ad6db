import { clamp, type Vec3 } from '@spillway/shared/vector';
import { distance } from './paths';
import type { Aim, Gesture, ToolContext } from './tool';

/** The ends of a section are at least this many columns apart, so a click leaves the old line as it is. */
const MIN_COLUMNS = 2;
/** A press this many pixels from an end of the line takes hold of that end. */
const GRIP_PIXELS = 16;

/** Draws a section's line, or moves one of its ends. The chart follows the drag. */
export function dragSection({ game, voxels: { grid } }: ToolContext, aim: Aim): Gesture {
  const { section } = game.viewState;
  // The air in front of the world's outer face is outside the world.
  const cellOf = ({ air: [x, y, z] }: Aim): Vec3 => [
    clamp(x, 0, grid.size[0] - 1),
    y,
    clamp(z, 0, grid.size[2] - 1),
  ];
  const apart = (a: Vec3, b: Vec3): number => distance(grid, a, [b[0], a[1], b[2]]);
  const [pressed, old] = [cellOf(aim), section.peek()];
  const grip = old ? Math.min(GRIP_PIXELS * game.rig.pixelSize, apart(old.from, old.to) / 3) : 0;
  const held = old && (['from', 'to'] as const).find((end) => apart(old[end], pressed) <= grip);
  const start = old && held ? old : { from: pressed, to: pressed };
  return {
    move(aim) {
      const line = aim && { ...start, [held ?? 'to']: cellOf(aim) };
      if (line && apart(line.from, line.to) >= MIN_COLUMNS) section.value = line;
    },
    preview: () => ({}),
  };
}

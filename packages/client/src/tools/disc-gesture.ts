import type { Command } from '@spillway/shared/edits/command';
import type { Vec3 } from '@spillway/shared/vector';
import { between, distance } from './paths';
import type { Aim, Gesture, Preview, ToolContext } from './tool';

export function discPreview(at: Vec3, radius: number): Preview {
  return { outlines: [{ sphere: at, radius, flat: true }] };
}

/** Dabs a disc on the ground every `spacing` cells along a drag, and repeats while the pointer is held still. */
export function discGesture(
  tools: ToolContext,
  first: Aim,
  radius: number,
  commandAt: (at: Vec3) => Command,
  spacing = Math.max(1, radius / 2),
): Gesture {
  const { grid } = tools.voxels;
  let [last, latest] = [first.air, first.air];
  const dab = (at: Vec3): void => tools.make(commandAt((last = at)));
  dab(last);
  return {
    move(aim) {
      latest = aim?.air ?? latest;
      const [from, steps] = [last, Math.floor(distance(grid, last, latest) / spacing)];
      for (let step = 1; step <= steps; step++) dab(between(grid, from, latest, step / steps));
    },
    preview: () => discPreview(latest, radius),
    repeat: () => dab(latest),
  };
}

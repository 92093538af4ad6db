/** Turns the points that a player clicks into a `path` command, and counts what that would add and dig. */
import { sculpt } from '@spillway/shared/edits/command';
import type { PathEdit } from '@spillway/shared/edits/commands/path';
import type { EditContext } from '@spillway/shared/edits/history/targets';
import { lengthOf } from '@spillway/shared/edits/shapes/route';
import type { Vec3 } from '@spillway/shared/vector';
import { AIR } from '@spillway/shared/voxels/chunk';
import { Draft, voxelIn } from '@spillway/shared/voxels/voxels';

export interface PathSettings {
  /** A path keeps the height of its first point, slopes evenly from that to its last, or passes through them all. */
  grade: 'level' | 'slope' | 'follow';
  width: number;
  height: number;
  /** How far an aqueduct runs over the points, in layers. */
  lift: number;
  /** Whether the start is walled off, so that a spring there runs only one way. */
  isCapped: boolean;
}

export const DEFAULT_SETTINGS: Record<PathEdit['form'], PathSettings> = {
  channel: { grade: 'slope', width: 3, height: 2, lift: 0, isCapped: false },
  wall: { grade: 'level', width: 2, height: 4, lift: 0, isCapped: false },
  pipe: { grade: 'follow', width: 2, height: 2, lift: 0, isCapped: false },
  aqueduct: { grade: 'level', width: 3, height: 2, lift: 0, isCapped: false },
};

/** Gives clicked cells the heights of a path. A channel is sunk, so that its banks are level with the ground there. */
export function gradedPoints(
  clicked: readonly Vec3[],
  form: PathEdit['form'],
  settings: PathSettings,
): Vec3[] {
  const [first, last] = [clicked[0][1], clicked[clicked.length - 1][1]];
  const length = lengthOf(clicked);
  const offset = form === 'channel' ? -settings.height : settings.lift;
  return clicked.map(([x, y, z], i) => {
    const fraction = length && lengthOf(clicked.slice(0, i + 1)) / length;
    const level = { level: first, slope: Math.round(first + fraction * (last - first)), follow: y }[
      settings.grade
    ];
    return [x, Math.max(0, level + offset), z];
  });
}

/** Counts the cells that some paths would fill and empty. */
export function workOf(
  { voxels, palette }: EditContext,
  edits: readonly PathEdit[],
): { added: number; dug: number } {
  const [draft, colors] = [new Draft(voxels), palette.clone()];
  const columns = new Set(edits.flatMap((edit) => [...sculpt(draft, colors, edit).reshaped]));
  const work = { added: 0, dug: 0 };
  for (const column of columns) {
    for (let y = 0; y < voxels.grid.size[1]; y++) {
      const [wasAir, isAir] = [voxelIn(voxels, column, y) === AIR, voxelIn(draft, column, y) === AIR];
      if (wasAir !== isAir) work[wasAir ? 'added' : 'dug']++;
    }
  }
  return work;
}

/** The buildings of a village: timber houses, which a flood breaks, and a stone chapel, which it does not. */
import type { Vec3 } from '../../vector';
import type { VoxelBuilder } from '../world-builder';
import { buildInWood, COLORS } from './features';

/** A building's place and shape. Its walls reach `halfLength` along its ridge and `halfWidth` across, from `at`. */
export interface Plot {
  /** The middle of its floor. `y` is the first cell above the footing. */
  at: Vec3;
  ridge: 'x' | 'z';
  halfLength: number;
  halfWidth: number;
}

/** A plot of the usual width. */
export function plotAt(x: number, y: number, z: number, ridge: Plot['ridge'], halfLength = 3): Plot {
  return { at: [x, y, z], ridge, halfLength, halfWidth: 2 };
}

const WALLS = [COLORS.plaster, '#c9924f', '#b5473a', '#e8c66a'];
const ROOFS = [COLORS.roof, '#c9a85c', '#6f7f91', '#d0703f'];
const SLATE = '#566170';
const WALL_HEIGHT = 3;

/** Gives houses and trees the kinds that break. Call it before building any. */
export function useTimber(builder: VoxelBuilder): void {
  buildInWood(builder);
  builder.useKind('wood', ...WALLS, ...ROOFS);
}

/** Builds hollow walls on a stone footing, under a pitched roof with eaves. */
function buildShell(
  builder: VoxelBuilder,
  plot: Plot,
  colors: Record<'wall' | 'post' | 'roof', string>,
): void {
  const { at, ridge, halfLength, halfWidth } = plot;
  const y = at[1];
  for (let across = -halfWidth - 1; across <= halfWidth + 1; across++) {
    for (let along = -halfLength - 1; along <= halfLength + 1; along++) {
      const [x, z] = ridge === 'x' ? [at[0] + along, at[2] + across] : [at[0] + across, at[2] + along];
      const [toSide, toGable] = [halfWidth - Math.abs(across), halfLength - Math.abs(along)];
      const roof = y + WALL_HEIGHT + toSide + 1;
      // Each course of the roof overlaps the one below, so that they hold together by their faces.
      builder.fillRun(x, z, toSide < 0 ? roof : roof - 1, roof + 1, colors.roof);
      if (toSide < 0 || toGable < 0) continue;
      builder.fillRun(x, z, y - 3, y, COLORS.stone);
      if (toSide > 0 && toGable > 0) continue;
      builder.fillRun(x, z, y, roof, toSide + toGable === 0 ? colors.post : colors.wall);
      if (toSide === 0 && toGable > 0 && toGable % 2 === 1)
        builder.fillRun(x, z, y + 1, y + 2, COLORS.window);
      if (across === 0 && along > 0) builder.fillRun(x, z, y, y + 2, COLORS.wood);
    }
  }
}

/** `style` is any whole number from 0 up, and picks the colours. */
export function buildTimberHouse(builder: VoxelBuilder, plot: Plot, style: number): void {
  const [wall, roof] = [WALLS[style % WALLS.length], ROOFS[style % ROOFS.length]];
  buildShell(builder, plot, { wall, post: COLORS.wood, roof });
}

/** Builds a nave, with a tower and a spire at its north or west end. */
export function buildChapel(builder: VoxelBuilder, plot: Plot): void {
  buildShell(builder, plot, { wall: COLORS.concrete, post: COLORS.stone, roof: SLATE });
  const { at, ridge, halfLength } = plot;
  const [x, y, z] = ridge === 'x' ? [at[0] - halfLength, at[1], at[2]] : [at[0], at[1], at[2] - halfLength];
  builder.fillBlock([x - 1, z - 1], [x + 1, z + 1], y - 3, y + 11, COLORS.concrete);
  builder.fillBlock([x - 1, z], [x + 1, z], y + 8, y + 10, SLATE);
  builder.fillBlock([x, z - 1], [x, z + 1], y + 8, y + 10, SLATE);
  builder.fillBlock([x - 1, z - 1], [x + 1, z + 1], y + 11, y + 12, SLATE);
  builder.fillBlock([x - 1, z], [x + 1, z], y + 12, y + 14, SLATE);
  builder.fillBlock([x, z - 1], [x, z + 1], y + 12, y + 14, SLATE);
  builder.fillRun(x, z, y + 14, y + 16, SLATE);
}

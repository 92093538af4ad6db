// Pass 2, for the links between two sky basins. Twin: packages/shared/src/water/step/sky-links.ts.
import { fillHeads } from './basin';
import { columnBeyond, edgeColumn, edgeStride, linkBeyond, NONE, TILE, TILE_COLUMNS } from './lib/grid';
import {
  cellOf,
  cellStep,
  copyHalo,
  copyTile,
  copyTileAndHalo,
  REST,
  ROW,
  SPAN,
  STATUS,
  TILE_CELLS,
  WATER,
} from './lib/halo';
import { add, LANES, splat, sub } from './lib/lanes';
import { address, getFour, set, setFour } from './lib/memory';
import { firstSkyLink, WALL_SPAN } from './lib/slots';
import { transfer } from './link';
import { crossed, markDirty, rest, shape, state, status } from './state';

export function transferSkyLinks(tile: i32): void {
  copyTileAndHalo(SPAN, shape, tile, 2, WALL_SPAN);
  copyTileAndHalo(WATER, state, tile, 2, 0);
  copyTileAndHalo(REST, rest, tile, 2, 0);
  copyTileAndHalo(STATUS, status, tile, 2, 0);
  fillHeads(ROW, TILE_CELLS);
  for (let axis = 0; axis < 2; axis++) transferAlong(tile, axis);
}

function transferAlong(tile: i32, axis: i32): void {
  const flows = address(state, firstSkyLink(tile, axis));
  const volumes = address(crossed, firstSkyLink(tile, axis));
  const step = cellStep(axis);
  let changed = splat(0);
  for (let i = 0; i < TILE_COLUMNS; i += LANES) {
    const cell = cellOf(i);
    changed = v128.or(changed, transfer(cell, cell + step, address(flows, i), address(volumes, i)));
  }
  if (v128.any_true(changed)) markDirty(tile);
  // No water crosses a wall, though a head that has overflowed can be higher than one.
  for (let i = 0; i < TILE && columnBeyond(tile, axis) === NONE; i++) {
    set(flows, edgeColumn(axis) + i * edgeStride(axis), 0);
    set(volumes, edgeColumn(axis) + i * edgeStride(axis), 0);
  }
}

export function moveSkyWater(tile: i32): void {
  // The scratch copy is free again, and two of its fields take the V_to along x and along z.
  const ALONG_X = SPAN;
  const ALONG_Z = WATER;
  for (let axis = 0; axis < 2; axis++) {
    const field = axis ? ALONG_Z : ALONG_X;
    copyTile(field, address(crossed, firstSkyLink(0, axis)), tile);
    copyHalo(field, crossed, tile, axis + 2, linkBeyond(tile, axis + 2), 0);
  }
  const waters = address(state, tile * TILE_COLUMNS);
  let moved = splat(0);
  for (let i = 0; i < TILE_COLUMNS; i += LANES) {
    const cell = cellOf(i);
    const gain = add(
      sub(getFour(ALONG_X, cell - 1), getFour(ALONG_X, cell)),
      sub(getFour(ALONG_Z, cell - ROW), getFour(ALONG_Z, cell)),
    );
    setFour(waters, i, add(getFour(waters, i), gain));
    moved = v128.or(moved, gain);
  }
  if (v128.any_true(moved)) markDirty(tile);
}

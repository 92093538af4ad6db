// Pass 1: h_to across each link, and from it the link's next velocity.
// Twin: packages/shared/src/water/step/accelerate.ts.
//
// All sky links go first, as though the world were open and flat. Then the roofed links, and the sky links that those
// or a seam touch, are gathered.
import { boundedFour } from './basin';
import { BATCH, DEPTH, FLOOR, PUSHING_HEAD, REST, TURN } from './batch';
import { hasRestLevels, hasTurns, underFilm } from './coefficients';
import { unpackEnds } from './ends';
import { accelerateGatheredLinks, mayGather } from './gather';
import { columnBeyond, edgeColumn, edgeStride, NONE, TILE, TILE_COLUMNS } from './lib/grid';
import { cellOf, centreBlock, copyBlock, ROW, TILE_CELLS } from './lib/halo';
import { LANES, max4, splat } from './lib/lanes';
import { address, getFour, set, setFour } from './lib/memory';
import { areSkyLinksStill, clearSkyLinks, firstSkyLink } from './lib/slots';
import { nextAlongX, nextAlongZ, setGroup } from './link';
import { copyRim, isNearRim } from './rim';
import { coriolis, crossed, markDirty, rest, shape, state } from './state';
import { copySkyLinks } from './stencil';

/**
 * Gives a tile's links their next velocities. The water of every tile must have moved by now. The links around read the
 * old ones, which `transfer` has kept in `status`, so there is nothing to commit. A link that moves keeps its tile awake.
 */
export function accelerate(tile: i32): void {
  centreBlock(tile);
  accelerateOpenLinks(tile);
  if (mayGather(tile)) accelerateGatheredLinks(tile);
  if (!areSkyLinksStill(tile)) markDirty(tile);
}

// @noinline
function accelerateOpenLinks(tile: i32): void {
  const alongX = address(state, firstSkyLink(tile, 0));
  const alongZ = address(state, firstSkyLink(tile, 1));
  const nearRim = isNearRim(tile);
  copyBlock(DEPTH, state);
  if (!nearRim && isDry()) return clearSkyLinks(state, tile);
  copyBlock(PUSHING_HEAD, crossed);
  if (nearRim) copyRim(DEPTH, PUSHING_HEAD, tile);
  copyBlock(FLOOR, shape);
  if (hasRestLevels) copyBlock(REST, rest);
  if (hasTurns) copyBlock(TURN, coriolis);
  copySkyLinks();
  unpackEnds(cellOf(0), TILE_CELLS, true);
  for (let column = 0; column < TILE_COLUMNS;) {
    let count = 0;
    for (; column < TILE_COLUMNS && count < BATCH; column += LANES) {
      setFour(alongX, column, splat(0));
      setFour(alongZ, column, splat(0));
      setGroup(count, cellOf(column), column);
      count += LANES * i32(mayBeWet(cellOf(column)));
    }
    nextAlongX(count, alongX);
    nextAlongZ(count, alongZ);
  }
  stopAtWall(tile, 0);
  stopAtWall(tile, 1);
}

/** Whether no link of the tile has water to move. DEPTH holds the water of each cell. */
function isDry(): bool {
  for (let cell = cellOf(0); cell < TILE_CELLS; cell += LANES)
    if (v128.any_true(i32x4.gt_s(boundedFour(getFour(DEPTH, cell)), underFilm))) return false;
  return true;
}

/** Whether any link that four columns own may have water to move. */
function mayBeWet(cell: i32): bool {
  const beyond = max4(getFour(address(DEPTH, 1), cell), getFour(address(DEPTH, ROW), cell));
  return v128.any_true(i32x4.gt_s(max4(getFour(DEPTH, cell), beyond), underFilm));
}

function stopAtWall(tile: i32, axis: i32): void {
  if (columnBeyond(tile, axis) !== NONE) return;
  const first = firstSkyLink(tile, axis) + edgeColumn(axis);
  for (let i = 0; i < TILE; i++) set(state, first + i * edgeStride(axis), 0);
}

/**
 * The first pass: each basin gives sand to its neighbours. It reads only their spans, which stay as they are until
 * `settle`, so the order does not matter. Twins: `shaders/sand/carry.wgsl`, `wasm/sand/carry.ts`.
 */
import { clamp } from '../../vector';
import { ceilingOf, END, floorOf, type Slots } from '../../water/slots';
import { roomIn } from '../../water/sources';
import { bounded } from '../../water/step/basin';
import { hypot, mulDiv } from '../../water/step/fixed-point';
import { ONE } from '../../water/units';
import { NONE, ownsSide, TILE_COLUMNS } from '../../world/grid';
import { bindingOf, LOOSE, sandDepthOf, sandWord } from '../layer';
import { MAX_DROP, SOAKING_DEPTH } from './constants';
import type { SandState } from './state';
import { sandLeaving, type Side } from './transport';

/** A link, and the basin and the column that it leads to. */
interface Outlet {
  link: number;
  basin: number;
  column: number;
}

const WALL: Side = { drop: 0, outflow: 0, water: 0, room: 0, current: 0 };

/** Returns whether any sand of the tile moved. */
export function carry(step: SandState, tile: number): boolean {
  const { slots, sand } = step;
  let hasMoved = false;
  for (let column = tile * TILE_COLUMNS; column < (tile + 1) * TILE_COLUMNS; column++) {
    let basin = column;
    do if (sand[basin] !== 0 && carryFrom(step, column, basin)) hasMoved = true;
    while ((basin = slots.next[basin]) !== END);
  }
  return hasMoved;
}

function carryFrom(step: SandState, column: number, basin: number): boolean {
  const { slots, state, sand, gains, rest } = step;
  const floor = floorOf(slots.shape[basin]);
  const depth = Math.min(bounded(state[basin]), ceilingOf(slots.shape[basin]) - floor);
  const outlets = [0, 1, 2, 3].map((direction) => lowestOutlet(slots, column, basin, direction));
  const sides = outlets.map((outlet, direction): Side => {
    if (!outlet) return WALL;
    const span = slots.shape[outlet.basin];
    const speed = Math.max(0, ownsSide(direction) ? state[outlet.link] : -state[outlet.link]) >> 8;
    const passing = Math.min(floor + depth, ceilingOf(span)) - Math.max(floor, floorOf(span));
    return {
      drop: clamp((floor - floorOf(span) + rest[outlet.column] - rest[column]) | 0, -MAX_DROP, MAX_DROP),
      outflow: passing > 0 ? mulDiv(speed, passing, depth) : 0,
      water: bounded(state[outlet.basin]),
      room: roomOver(slots, outlet.basin),
      current: outlet.basin === outlet.column ? currentOf(step, outlet.column) : 0,
    };
  });

  const [had, binding] = [sandDepthOf(sand[basin]), bindingOf(sand[basin])];
  const { strengths, carrying } = step.sandCoefficients;
  let given = 0;
  sandLeaving(had, depth, sides, strengths[binding], carrying).forEach((amount, direction) => {
    const outlet = outlets[direction];
    if (outlet) gains[outlet.basin] += amount;
    given += amount;
  });
  if (given === 0) return false;
  sand[basin] = sandWord(had - given, depth > SOAKING_DEPTH ? LOOSE : binding);
  return true;
}

/** The speed of a sky basin's water, from the two links that it owns. */
function currentOf({ slots, state }: SandState, column: number): number {
  return hypot(state[slots.skyLink(column, 0)], state[slots.skyLink(column, 1)]) >> 8;
}

/** Sand travels along the bed, so on each side it takes the lowest link that has room beyond it. */
function lowestOutlet(slots: Slots, column: number, basin: number, direction: number): Outlet | null {
  const skyLink = slots.skyLinkToward(column, direction);
  if (skyLink === NONE) return null;
  const beside = slots.grid.beside(column, direction);
  let lowest: Outlet | null = null;
  for (let link = skyLink; link !== END; link = slots.next[link]) {
    const near = link === skyLink ? column : slots.nearBasin(link, direction);
    const far = link === skyLink ? beside : slots.farBasin(link, direction);
    if (near === basin && roomOver(slots, far) > 0) lowest = { link, basin: far, column: beside };
  }
  return lowest;
}

/** The room over a basin's bed, up to its ceiling or the world's top. */
export function roomOver({ shape, grid }: Slots, basin: number): number {
  return roomIn(shape[basin], grid.size[1] * ONE);
}

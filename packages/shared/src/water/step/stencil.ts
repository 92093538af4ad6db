/**
 * Finds the flow around a link, under roofs and across a planet's seams as in the open. A link's stretch of water
 * reaches from the middle of basin a to that of basin b, and so has four sides.
 * Twins: `shaders/water/stencil.wgsl`, `wasm/stencil.ts`.
 */
import { NONE, ownsSide } from '../../world/grid';
import { END } from '../slots';
import type { StepState } from './state';

/** Water that enters a link's stretch by one side, and its velocity along the link. A volume that leaves is 0. */
export interface Inflow {
  volume: number;
  velocity: number;
}

export interface SideInflow extends Inflow {
  /** The sum of the inward velocities of the two links on this side. */
  inward: number;
}

/** Right is a quarter turn on from the link's direction, as +z is from +x. */
export interface Stencil {
  back: Inflow;
  ahead: Inflow;
  right: SideInflow;
  left: SideInflow;
}

/** A basin, and a direction on its own face. */
interface Facing {
  column: number;
  basin: number;
  direction: number;
}

/** The link that stands for one side of a basin, or NONE, with its V_to and velocity counted outward. */
interface Outlet extends Facing {
  link: number;
  volume: number;
  velocity: number;
}

/** Finds the link that carries the most on one side of a basin, `turns` quarter turns on from the way that it faces. */
function mainOutlet(step: StepState, { column, basin, direction: facing }: Facing, turns: number): Outlet {
  const { slots } = step;
  const direction = (facing + turns) & 3;
  const skyLink = slots.skyLinkToward(column, direction);
  let main = basin === column ? skyLink : NONE;
  for (let link = skyLink === NONE ? END : slots.next[skyLink]; link !== END; link = slots.next[link]) {
    if (slots.nearBasin(link, direction) === basin && strengthOf(step, link) > strengthOf(step, main))
      main = link;
  }
  return outletOf(step, { column, basin, direction }, main);
}

/** Ranks links by their V_to. Of those that carry nothing, one that moves comes first. */
function strengthOf({ state, crossed }: StepState, link: number): number {
  return link === NONE ? 0 : 2 * Math.abs(crossed[link]) + Number(state[link] !== 0);
}

function outletOf({ state, crossed }: StepState, { column, basin, direction }: Facing, link: number): Outlet {
  if (link === NONE) return { column, basin, direction, link, volume: 0, velocity: 0 };
  const sign = ownsSide(direction) ? 1 : -1;
  return {
    column,
    basin,
    direction,
    link,
    volume: (sign * crossed[link]) | 0,
    velocity: (sign * state[link]) | 0,
  };
}

/** The basin at the far end of an outlet, facing on the same way. */
function beyond({ slots }: StepState, { column, direction, link }: Outlet): Facing {
  const other = slots.grid.beside(column, direction);
  const basin = slots.isSkyLink(link) ? other : slots.farBasin(link, direction);
  return { column: other, basin, direction: slots.grid.directionBeyond(column, direction) };
}

/** Reads the stencil of a link that a column owns along an axis, and that leads out of a basin there. */
export function stencilOf(
  step: StepState,
  column: number,
  axis: number,
  basin: number,
  link: number,
): Stencil {
  const a = outletOf(step, { column, basin, direction: axis }, link);
  const b = beyond(step, a);
  const back = mainOutlet(step, a, 2);
  const ahead = mainOutlet(step, b, 0);
  return {
    back: { volume: meanInflow(back.volume, -a.volume), velocity: -back.velocity | 0 },
    ahead: { volume: meanInflow(ahead.volume, a.volume), velocity: ahead.velocity },
    right: inflowBeside(step, a, b, 1),
    left: inflowBeside(step, a, b, 3),
  };
}

/** The mean of two outward volumes, if it enters. */
function meanInflow(first: number, second: number): number {
  return Math.max(0, -first - second) >> 1;
}

/** Water from the side brings the velocity of the parallel link there. The end that takes in more leads to it. */
function inflowBeside(step: StepState, a: Facing, b: Facing, side: number): SideInflow {
  const { slots } = step;
  const ofA = mainOutlet(step, a, side);
  const ofB = mainOutlet(step, b, side);
  const inward = (-ofA.velocity - ofB.velocity) | 0;
  const volume = meanInflow(ofA.volume, ofB.volume);
  if (volume === 0) return { volume, velocity: 0, inward };
  const isByA = ofA.volume <= ofB.volume;
  const source = beyond(step, isByA ? ofA : ofB);
  source.direction = (source.direction + (isByA ? 4 : 6) - side) & 3;
  // Two sky links lead to two sky basins, so the parallel link is the sky link, whatever flows under it.
  const parallel =
    slots.isSkyLink(ofA.link) && slots.isSkyLink(ofB.link)
      ? outletOf(step, source, slots.skyLinkToward(source.column, source.direction))
      : mainOutlet(step, source, 0);
  return { volume, velocity: isByA ? parallel.velocity : -parallel.velocity | 0, inward };
}

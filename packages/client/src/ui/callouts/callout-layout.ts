/** Decides where pins and name tags go, so that none covers another, a panel, or a spot that is marked. */
import { clamp } from '@spillway/shared/vector';

/** A position on the page, in pixels. */
export interface Point {
  x: number;
  y: number;
}

export interface Rect extends Point {
  width: number;
  height: number;
}

export interface CalloutRequest {
  spot: Point;
  /** The size of the label. */
  width: number;
  height: number;
  /** How far, in pixels, the label may stand from its spot. */
  reach: number;
  /** Whether the spot moves. Labels do not avoid a moving spot, or they would slide from under the pointer. */
  moves: boolean;
  /** The slot that the label had in the last layout. */
  slot?: number;
}

export interface Placement extends Rect {
  slot: number;
  /** The line from the spot to the label, which ends underneath the label. */
  line: [Point, Point];
}

/** The minimum gaps in pixels: between two labels, and between a label and a spot. */
const GAP = 3;
const SPOT_GAP = 6;
/** The minimum gap between a label and a touch target, which is half a fingertip. */
const TARGET_GAP = 22;

/** The positions that a label may take, in rings around its spot. */
const SLOTS = [10, 30, 54, 82, 116].flatMap((distance) =>
  [0, 45, -45, 90, -90, 135, -135, 180].map((degrees) => {
    const angle = (degrees * Math.PI) / 180;
    return { distance, right: Math.sin(angle), down: -Math.cos(angle) };
  }),
);

/** The penalties for a slot, in pixels of distance that they are worth. */
const COSTS = {
  /** The cost of standing below the spot. Standing beside it costs half as much. */
  below: 16,
  /** The cost of each other spot that is nearer to the label than its own, and could be mistaken for it. */
  nearerSpot: 12,
  crossedLine: 50,
  /** The cost of leaving the previous slot, which keeps labels from flickering as the camera turns. */
  change: 10,
};

/**
 * Places the labels greedily, in order. A label gets null if it has no room, or if a panel hides its spot. `targets`
 * are points of the ground that a finger must be able to press.
 */
export function placeCallouts(
  requests: readonly CalloutRequest[],
  screen: Rect,
  panels: readonly Rect[],
  targets: readonly Point[] = [],
): (Placement | null)[] {
  const placed: Placement[] = [];
  const stillSpots = requests.filter(({ moves }) => !moves).map(({ spot }) => spot);
  return requests.map((request) => {
    const { spot, reach, width, height } = request;
    if (panels.some((panel) => distanceTo(panel, spot) === 0)) return null;
    const range = reach + Math.hypot(width, height) + SPOT_GAP;
    const labels = placed.filter((label) => distanceTo(label, spot) < range);
    const obstacles = [...panels, ...labels];
    const spots = stillSpots.filter((other) => Math.hypot(other.x - spot.x, other.y - spot.y) < range);

    let best: { placement: Placement; cost: number } | null = null;
    for (const [slot, { distance, down }] of SLOTS.entries()) {
      if (distance > reach || (best && distance >= best.cost)) break;
      const placement = placeInSlot(request, slot);
      if (!contains(screen, placement) || obstacles.some((each) => overlap(each, placement))) continue;
      if (spots.some((other) => distanceTo(placement, other) < SPOT_GAP)) continue;
      if (targets.some((target) => distanceTo(placement, target) < TARGET_GAP)) continue;
      const cost =
        distance +
        (COSTS.below * (1 + down)) / 2 +
        COSTS.nearerSpot *
          spots.filter((other) => distanceTo(placement, other) < distanceTo(placement, spot)).length +
        COSTS.crossedLine * labels.filter(({ line }) => cross(line, placement.line)).length +
        COSTS.change * Number(slot !== request.slot);
      if (!best || cost < best.cost) best = { placement, cost };
    }
    if (best) placed.push(best.placement);
    return best?.placement ?? null;
  });
}

function placeInSlot({ spot, width, height }: CalloutRequest, slot: number): Placement {
  const { distance, right, down } = SLOTS[slot];
  const x = spot.x + right * distance + ((Math.round(right) - 1) * width) / 2;
  const y = spot.y + down * distance + ((Math.round(down) - 1) * height) / 2;
  // A label has round ends, so its line goes to the nearest point between their centres.
  const end = { x: clamp(spot.x, x + height / 2, x + width - height / 2), y: y + height / 2 };
  return { x, y, width, height, slot, line: [spot, end] };
}

function distanceTo(rect: Rect, { x, y }: Point): number {
  return Math.hypot(x - clamp(x, rect.x, rect.x + rect.width), y - clamp(y, rect.y, rect.y + rect.height));
}

function overlap(a: Rect, b: Rect): boolean {
  return (
    a.x < b.x + b.width + GAP &&
    b.x < a.x + a.width + GAP &&
    a.y < b.y + b.height + GAP &&
    b.y < a.y + a.height + GAP
  );
}

function contains(outer: Rect, { x, y, width, height }: Rect): boolean {
  return (
    x >= outer.x && y >= outer.y && x + width <= outer.x + outer.width && y + height <= outer.y + outer.height
  );
}

/** Two lines cross if each has the other's ends on its two sides. */
function cross([a, b]: [Point, Point], [c, d]: [Point, Point]): boolean {
  const side = (from: Point, to: Point, { x, y }: Point): number =>
    (to.x - from.x) * (y - from.y) - (to.y - from.y) * (x - from.x);
  return side(a, b, c) * side(a, b, d) < 0 && side(c, d, a) * side(c, d, b) < 0;
}

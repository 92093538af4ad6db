/** How the faces of a world are joined. A flat world has one, and a planet six. */

/**
 * What lies across a face's edge. An edge in a + direction always meets one in a − direction, so every side
 * has one owner. A turned join swaps the axes (+x meets −z), and runs backwards along the edge.
 */
export type Join = { face: number; turned: boolean } | null;

export interface Face {
  /** What lies across the edge in each direction. Null is a wall. */
  joins: readonly [Join, Join, Join, Join];
}

export const FLAT: readonly Face[] = [{ joins: [null, null, null, null] }];

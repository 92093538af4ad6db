/**
 * Water that enters and leaves the world, after the transfer of each tick: first the weather on every sky basin,
 * then a list of feeds. Twin: `shaders/lib/sources.wgsl`.
 */
import { ceilingOf, floorOf } from './slots';

/** The water that entered the world and the water that left it, in 1/65536 voxel. */
export interface Exchange {
  added: number;
  taken: number;
}

/** A feed is four words: a basin, its tile, a rate, and the water that it is held at, or FREE. */
export const FEED_WORDS = 4;
export const FREE = -1;

/** The most water that a source can fill a basin with: up to its ceiling or the world's top. */
export function roomIn(span: number, top: number): number {
  return Math.max(0, Math.min(ceilingOf(span), top) - floorOf(span));
}

/** A basin's water after a source has added to it, or with a negative rate taken from it. */
export function supplied(water: number, rate: number, room: number): number {
  return Math.max(0, Math.min((water + rate) | 0, Math.max(water, room)));
}

/** Gathers feeds so that no basin has two, as a GPU runs them all at once. */
export class FeedList {
  private readonly feeds = new Map<number, [basin: number, tile: number, rate: number, held: number]>();

  add(basin: number, tile: number, rate: number, held = FREE): void {
    const known = this.feeds.get(basin) ?? [basin, tile, 0, FREE];
    this.feeds.set(basin, [basin, tile, known[2] + rate, Math.max(known[3], held)]);
  }

  toWords(): Int32Array<ArrayBuffer> {
    const words = new Int32Array(this.feeds.size * FEED_WORDS);
    let at = 0;
    for (const feed of this.feeds.values()) words.set(feed, FEED_WORDS * at++);
    return words;
  }
}

/**
 * Water that enters and leaves the world, after the transfer of each tick: first the weather on every sky basin,
 * then a list of feeds. Twin: `shaders/lib/sources.wgsl`.
 */
import { rateOf } from './rates';
import { ceilingOf, floorOf } from './slots';

/** The water, or the sand, that entered the world and that left it, in 1/65536 voxel. */
export interface Exchange {
  added: number;
  taken: number;
  /** The part of `taken` that the ground soaked up, if there is any. */
  soaked?: number;
}

/**
 * A feed is a basin, its tile, a whole rate, a kind of boundary, the middle level of a sea there, a rate of sand, and
 * the fraction of the first rate.
 */
export const FEED_WORDS = 7;

/** The kinds of boundary: none, a drop, a sea that holds the basin at its level, and a sea that lets waves leave. */
export const INLAND = 0;
export const DRAIN = 1;
export const HELD_SEA = 2;
export const OPEN_SEA = 3;

/** The most water that a source can fill a basin with: up to its ceiling or the world's top. */
export function roomIn(span: number, top: number): number {
  return Math.max(0, Math.min(ceilingOf(span), top) - floorOf(span));
}

/** A basin's water after a source has added to it, or with a negative rate taken from it. */
export function supplied(water: number, rate: number, room: number): number {
  return Math.max(0, Math.min((water + rate) | 0, Math.max(water, room)));
}

type Feed = [basin: number, tile: number, rate: number, boundary: number, level: number, sand: number];

export function bringsSand(feeds: Int32Array): boolean {
  return feeds.some((word, i) => i % FEED_WORDS === 5 && word > 0);
}

/** Gathers feeds so that no basin has two, as a GPU runs them all at once. */
export class FeedList {
  private readonly feeds = new Map<number, Feed>();

  add(basin: number, tile: number, rate: number): void {
    this.feedOf(basin, tile)[2] += rate;
  }

  addSand(basin: number, tile: number, rate: number): void {
    this.feedOf(basin, tile)[5] += rate;
  }

  setBoundary(basin: number, tile: number, boundary: number, level: number): void {
    const feed = this.feedOf(basin, tile);
    feed.splice(3, 2, boundary, level);
    // A basin that is held at a level undoes what a spring does, and a rate with a fraction would keep it awake.
    if (boundary !== OPEN_SEA) feed[2] = 0;
  }

  toWords(): Int32Array<ArrayBuffer> {
    const words = new Int32Array(this.feeds.size * FEED_WORDS);
    let at = 0;
    for (const feed of this.feeds.values()) {
      words.set(feed, at);
      [words[at + 2], words[at + 6]] = rateOf(feed[2]);
      at += FEED_WORDS;
    }
    return words;
  }

  private feedOf(basin: number, tile: number): Feed {
    const feed = this.feeds.get(basin) ?? [basin, tile, 0, INLAND, 0, 0];
    this.feeds.set(basin, feed);
    return feed;
  }
}

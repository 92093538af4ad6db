import { CHALLENGE_NAMES, type ChallengeName } from '@spillway/shared/challenges/levels/catalog';
import type { WorldSpec } from '@spillway/shared/world/spec';
import { Star } from 'lucide-preact';
import type { JSX } from 'preact';
import { storedSignal } from '../storage/local-storage';
import { count } from '../text/wording';

/** The most stars that this browser's player has won in each built-in challenge. */
export const bestStars = storedSignal<Partial<Record<ChallengeName, number>>>('stars', {});

/** The built-in challenge that a world was made from, if any. */
export function builtInOf({ origin }: WorldSpec): ChallengeName | undefined {
  return CHALLENGE_NAMES.find((name) => name === origin.generator);
}

export function noteStars(name: ChallengeName, stars: number): void {
  if (stars > (bestStars.peek()[name] ?? 0)) bestStars.value = { ...bestStars.peek(), [name]: stars };
}

export function Stars({ stars }: { stars: number }): JSX.Element {
  return (
    <span class="stars" role="img" aria-label={`${count(stars, 'star')} of 3`}>
      {[1, 2, 3].map((nth) => (
        <Star key={nth} class={nth <= stars ? 'earned' : ''} strokeWidth={1.6} aria-hidden />
      ))}
    </span>
  );
}

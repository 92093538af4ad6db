import type { Identity } from '@spillway/shared/sync/protocol';
import { remembered } from './memory';

const MANNERS = ['Brisk', 'Calm', 'Deep', 'Eager', 'Misty', 'Nimble', 'Quiet', 'Sunny', 'Swift', 'Wild'];
const ANIMALS = ['Beaver', 'Crane', 'Dipper', 'Frog', 'Heron', 'Newt', 'Otter', 'Salmon', 'Seal', 'Turtle'];

const SEAT_COLORS = ['#f2784b', '#8f6bf2', '#17a98c', '#e5489a', '#e0a010', '#3d86f5', '#7cab1f', '#d9413d'];

function anyOf(words: readonly string[]): string {
  return words[Math.floor(Math.random() * words.length)];
}

/** `randomUUID` is missing on plain http. */
function randomToken(): string {
  return Array.from(crypto.getRandomValues(new Uint32Array(4)), (word) =>
    word.toString(16).padStart(8, '0'),
  ).join('');
}

export const playerName = remembered('name', `${anyOf(MANNERS)} ${anyOf(ANIMALS)}`);

export function createIdentity(): Identity {
  return { player: remembered('player', randomToken()).value, sender: randomToken(), name: playerName.value };
}

export function colorOfSeat(seat: number): string {
  return SEAT_COLORS[seat % SEAT_COLORS.length];
}

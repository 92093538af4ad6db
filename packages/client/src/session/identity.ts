import { cleanName } from '@spillway/shared/names';
import type { Identity } from '@spillway/shared/sync/protocol/protocol';
import { storedSignal } from '../storage/local-storage';

const ADJECTIVES = ['Brisk', 'Calm', 'Deep', 'Eager', 'Misty', 'Nimble', 'Quiet', 'Sunny', 'Swift', 'Wild'];
const ANIMALS = ['Beaver', 'Crane', 'Dipper', 'Frog', 'Heron', 'Newt', 'Otter', 'Salmon', 'Seal', 'Turtle'];

/** The colours that a player can choose. Each is dark enough to be the background of white text. */
export const PLAYER_COLORS = {
  Orange: 0xd4571f,
  Violet: 0x7a55d6,
  Teal: 0x0f8a72,
  Pink: 0xcf3585,
  Ochre: 0xa87400,
  Blue: 0x2670d9,
  Green: 0x568410,
  Red: 0xc93531,
};

function pickRandom<Value>(values: readonly Value[]): Value {
  return values[Math.floor(Math.random() * values.length)];
}

/** Returns 128 random bits in hexadecimal. `crypto.randomUUID` is not available over plain http. */
export function randomToken(): string {
  return Array.from(crypto.getRandomValues(new Uint32Array(4)), (word) =>
    word.toString(16).padStart(8, '0'),
  ).join('');
}

export const playerToken = storedSignal('player', randomToken());
const randomName = `${pickRandom(ADJECTIVES)} ${pickRandom(ANIMALS)}`;
export const playerName = storedSignal('name', randomName);
// A browser may remember a name that the server no longer accepts, which would keep its player out of every world.
playerName.value = cleanName(playerName.value) || randomName;
export const playerColor = storedSignal('color', pickRandom(Object.values(PLAYER_COLORS)));

export function createIdentity(): Identity {
  return {
    player: playerToken.value,
    sender: randomToken(),
    name: playerName.value,
    color: playerColor.value,
  };
}

/** Players who keep their identity from one visit to the next, as a browser does, and so keep their undo history. */
import type { Player } from '../../packages/server/src/api/types';
import { requestJson } from '../requests';
import type { Build } from './build';

export interface JoinRequest {
  protocol: number;
  rules: number;
  player: string;
  sender: string;
  name: string;
}

export interface NamedPlayer extends Player {
  /** What the player sent to `POST /api/join`, which holds the build's versions. */
  joinRequest: JoinRequest;
}

let lastJoin: Promise<unknown> = Promise.resolve();

/**
 * `connect` makes a new player each time. This gives the same name the same token, by changing the one request that
 * carries it. Joins take turns, because `fetch` is replaced meanwhile.
 */
export function connectAs({ api }: Build, link: string, name: string): Promise<NamedPlayer> {
  const joined = lastJoin.then(async () => {
    const { fetch } = globalThis;
    let joinRequest!: JoinRequest;
    globalThis.fetch = (url, init) => {
      if (!String(url).endsWith('/api/join')) return fetch(url, init);
      const sent = JSON.parse(String(init?.body)) as JoinRequest;
      if (sent.name !== name) return fetch(url, init);
      joinRequest = { ...sent, player: `token-of-${name}` };
      return fetch(url, { ...init, body: JSON.stringify(joinRequest) });
    };
    try {
      return { ...(await api.connect(link, { name })), joinRequest };
    } finally {
      globalThis.fetch = fetch;
    }
  });
  lastJoin = joined.catch(() => undefined);
  return joined;
}

/** Sends a command that the page has and the scripting types leave out, such as `stamp` or `takeBack`. */
export function send(player: Player, command: object): Promise<void> {
  return player.edit(command as Parameters<Player['edit']>[0]);
}

/** The public id of a player who has visited the world. */
export async function idOf(ownerLink: string, name: string): Promise<string> {
  const people = await requestJson<{ id: string; name: string }[]>(ownerLink, 'GET', '/world/people');
  const person = people.find((other) => other.name === name);
  if (!person) throw new Error(`The world does not list ${name} among its people.`);
  return person.id;
}

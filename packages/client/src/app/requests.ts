/** What a page asks of its server outside the room. `docs/routes.md` lists the routes. */
import type { Encoding } from '@spillway/shared/formats/heightmap';
import type { Checkpoint, JoinCode, NewWorld, ServerInfo, Visitor, WorldInfo } from '@spillway/shared/routes';
import type { HouseRules, Role } from '@spillway/shared/sync/house';
import type { TerrainName } from '@spillway/shared/terrain/catalog';
import type { HeightmapOptions } from '@spillway/shared/terrain/heightmap-plan';
import { BASE } from './address';
import { remembered } from './memory';
import { ask } from './questions';

export type ImportOptions = Omit<HeightmapOptions, 'name'> & { encoding?: Encoding };

interface Call {
  secret?: string;
  hostKey?: string;
  body?: object;
}

/** The server's own no. A proxy's error page is none, whatever its status. */
class Denial extends Error {
  constructor(
    message: string,
    readonly status: number,
    readonly needsHostKey: boolean,
  ) {
    super(message);
  }
}

export function isDeadLink(error: unknown): boolean {
  return error instanceof Denial && error.status === 404;
}

const hostKey = remembered(`hostKey ${BASE}`, '');

async function send(method: string, route: string, { secret, hostKey, body }: Call): Promise<Response> {
  const isJson = body && !(body instanceof File);
  const response = await fetch(`${BASE}/api/${route}`, {
    method,
    body: isJson ? JSON.stringify(body) : body,
    headers: {
      ...(isJson && { 'Content-Type': 'application/json' }),
      ...(secret && { Authorization: `Bearer ${secret}` }),
      ...(hostKey && { 'X-Host-Key': encodeURIComponent(hostKey) }),
    },
  }).catch((cause: unknown) => Promise.reject(new Error('The server does not answer.', { cause })));
  if (response.ok) return response;
  const no = (await response.json().catch(() => null)) as { error?: unknown; needsHostKey?: boolean } | null;
  if (typeof no?.error !== 'string') throw new Error(`The server answered with status ${response.status}.`);
  throw new Denial(no.error, response.status, no.needsHostKey === true);
}

async function call<Answer = unknown>(method: string, route: string, options: Call = {}): Promise<Answer> {
  return (await (await send(method, route, options)).json()) as Answer;
}

async function askForHostKey(text: string): Promise<string> {
  const field = { label: 'Host key', isSecret: true };
  const key = await ask({ title: 'This takes the host key', text, action: 'Continue', field });
  if (key === null) throw new Error('Only those who have the host key can make worlds on this server.');
  return key;
}

/** Asks for a missing key first, so that a large file is not sent in vain. */
async function callAsHost<Answer>(route: string, options: Call): Promise<Answer> {
  let key = hostKey.value;
  if (!key && (await api.server()).needsHostKey)
    key = await askForHostKey('Whoever runs this server has it. This browser will remember it.');
  for (;;) {
    try {
      const answer = await call<Answer>('POST', route, { ...options, hostKey: key });
      hostKey.value = key;
      return answer;
    } catch (error) {
      if (!(error instanceof Denial && error.needsHostKey)) throw error;
      key = await askForHostKey(error.message);
    }
  }
}

export const api = {
  server: (): Promise<ServerInfo> => call('GET', 'server'),
  redeem: (code: string): Promise<{ secret: string }> => call('POST', 'code', { body: { code } }),
  createWorld: (terrain: TerrainName): Promise<NewWorld> => callAsHost('worlds', { body: { terrain } }),
  importWorld(file: File, options: ImportOptions): Promise<NewWorld> {
    const query = new URLSearchParams({ options: JSON.stringify({ ...options, file: file.name }) });
    return callAsHost(`import?${query}`, { body: file });
  },
  copy: (secret: string, names: string[], checkpoint?: string): Promise<NewWorld[]> =>
    callAsHost('world/copies', { secret, body: { names, checkpoint } }),

  world: (secret: string): Promise<WorldInfo> => call('GET', 'world', { secret }),
  exportWorld: async (secret: string, format: string): Promise<Blob> =>
    (await send('POST', 'world/export', { secret, body: { format } })).blob(),
  update: (secret: string, body: Partial<HouseRules & { name: string }>): Promise<WorldInfo> =>
    call('PATCH', 'world', { secret, body }),
  deleteWorld: (secret: string): Promise<unknown> => call('DELETE', 'world', { secret }),

  replaceLink: (secret: string, role: Role): Promise<{ secret: string }> =>
    call('POST', `world/links/${role}`, { secret }),
  issueCode: (secret: string, role: JoinCode['role'], minutes: number): Promise<JoinCode> =>
    call('POST', 'world/code', { secret, body: { role, minutes } }),
  endCode: (secret: string): Promise<unknown> => call('DELETE', 'world/code', { secret }),

  visitors: (secret: string): Promise<Visitor[]> => call('GET', 'world/people', { secret }),
  setRemoved: (secret: string, id: string, removed: boolean): Promise<unknown> =>
    call('PUT', `world/people/${id}`, { secret, body: { removed } }),

  checkpoints: (secret: string): Promise<Checkpoint[]> => call('GET', 'world/checkpoints', { secret }),
  keepCheckpoint: (secret: string, name: string): Promise<Checkpoint> =>
    call('POST', 'world/checkpoints', { secret, body: { name } }),
  deleteCheckpoint: (secret: string, id: string): Promise<unknown> =>
    call('DELETE', `world/checkpoints/${id}`, { secret }),
  restore: (secret: string, id: string, what: 'all' | 'water'): Promise<unknown> =>
    call('POST', `world/checkpoints/${id}/restore`, { secret, body: { what } }),
};

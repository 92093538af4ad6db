/** What a page asks of its server outside the room. `docs/hosts/routes.md` lists the routes. */
import type { ChallengeName } from '@spillway/shared/challenges/levels/catalog';
import type { FloodLayerName } from '@spillway/shared/flood/layers';
import type { FloodMap } from '@spillway/shared/flood/packed';
import type { Encoding } from '@spillway/shared/formats/heightmap/heightmap';
import { unpack } from '@spillway/shared/packing';
import type {
  ChallengeInfo,
  Checkpoint,
  JoinCode,
  NewWorld,
  OwnedWorld,
  ServerInfo,
  Visitor,
  WorldInfo,
} from '@spillway/shared/routes';
import type { OwnerRules, Role } from '@spillway/shared/sync/protocol/access';
import type { TerrainName } from '@spillway/shared/terrain/generators/catalog';
import type { HeightmapOptions } from '@spillway/shared/terrain/import/heightmap-plan';
import type { Vec3 } from '@spillway/shared/vector';
import type { Scene } from '@spillway/shared/world/world';
import { ask } from '../state/questions';
import { storedSignal } from '../storage/local-storage';
import { BASE } from './address';
import { playerToken } from './identity';
import { NoAnswer, NotNow, type RequestPlan, runRequest } from './pending-requests';

export type WorldRequest = { terrain: TerrainName; size?: Vec3 } | { challenge: ChallengeName };
export type ImportOptions = Omit<HeightmapOptions, 'name'> & { encoding?: Encoding; tile?: string };
export type WorldChanges = Partial<OwnerRules & { name: string }>;

/**
 * The options of a request. By default a POST is slow and not repeatable, and other methods are quick and repeatable.
 */
interface Call extends Partial<Omit<RequestPlan<unknown>, 'send' | 'probe'>> {
  secret?: string;
  headers?: Record<string, string>;
  body?: object;
  answerType?: 'json' | 'blob' | 'arrayBuffer';
}

const QUICK_AND_REPEATABLE = { isRepeatable: true, isSlow: false };
const DEFAULT_RETRY_SECONDS = 2;

/** A refusal that came from the Spillway server itself. A proxy's error page is never one, whatever its status. */
class RequestRefused extends Error {
  constructor(
    message: string,
    readonly status: number,
    readonly needsHostKey: boolean,
  ) {
    super(message);
  }
}

export function isDeadLink(error: unknown): boolean {
  return error instanceof RequestRefused && error.status === 404;
}

const hostKey = storedSignal(`hostKey ${BASE}`, '');

/** Calls a route, which is a method and a path under /api, such as "POST worlds". */
function call<Answer = unknown>(route: string, options: Call): Promise<Answer> {
  const isPost = route.startsWith('POST');
  return runRequest({
    isRepeatable: !isPost,
    isSlow: isPost,
    ...options,
    send: (signal) => send(route, options, signal) as Promise<Answer>,
    probe: (signal) => send('GET server', {}, signal),
  });
}

async function send(route: string, options: Call, signal: AbortSignal): Promise<unknown> {
  const { secret, headers, body, answerType = 'json' } = options;
  const [method, path] = route.split(' ');
  const isJson = body && !(body instanceof File);
  const throwNoAnswer = (cause: unknown): never => {
    throw new NoAnswer('The server does not answer.', { cause });
  };
  const response = await fetch(`${BASE}/api/${path}`, {
    method,
    signal,
    body: isJson ? JSON.stringify(body) : body,
    headers: {
      ...(isJson && { 'Content-Type': 'application/json' }),
      ...(secret && { Authorization: `Bearer ${secret}` }),
      ...headers,
    },
  }).catch(throwNoAnswer);
  if (!response.ok) throw await errorOf(response);
  return response[answerType]().catch(throwNoAnswer);
}

async function errorOf(response: Response): Promise<Error> {
  const { status, headers } = response;
  const refusal = (await response.json().catch(() => null)) as {
    error?: unknown;
    needsHostKey?: boolean;
  } | null;
  if (typeof refusal?.error !== 'string') {
    return status === 413
      ? new Error('A proxy in front of the server refuses a file this large.')
      : new NoAnswer(`The server answered with status ${status}.`);
  }
  if (status === 503)
    return new NotNow(refusal.error, 1000 * (Number(headers.get('Retry-After')) || DEFAULT_RETRY_SECONDS));
  if (status === 429 || status >= 500) return new NotNow(refusal.error);
  return new RequestRefused(refusal.error, status, refusal.needsHostKey === true);
}

/** Deletes something. A 404 counts as success, because an earlier attempt whose answer was lost may have deleted it. */
async function remove(path: string, options: Call): Promise<void> {
  await call(`DELETE ${path}`, options).catch((error: unknown) => {
    if (!isDeadLink(error)) throw error;
  });
}

async function askForHostKey(text: string): Promise<string> {
  const field = { label: 'Host key', isSecret: true };
  const key = await ask({ title: 'This takes the host key', text, action: 'Continue', field });
  if (key === null) throw new Error('Only those who have the host key can make worlds on this server.');
  return key;
}

/**
 * Calls a route that may need the host key. It asks for a missing key first, so that a large file is not sent in vain.
 */
async function callAsHost<Answer>(route: string, options: Call): Promise<Answer> {
  const { label, signal } = options;
  let key = hostKey.value;
  if (!key && (await call<ServerInfo>('GET server', { label, signal })).needsHostKey)
    key = await askForHostKey('Whoever runs this server has it. This browser will remember it.');
  for (;;) {
    try {
      const headers = key ? { 'X-Host-Key': encodeURIComponent(key) } : undefined;
      const answer = await call<Answer>(route, { ...options, headers });
      hostKey.value = key;
      return answer;
    } catch (error) {
      if (!(error instanceof RequestRefused && error.needsHostKey)) throw error;
      key = await askForHostKey(error.message);
    }
  }
}

/** The server's routes. Where a function takes a label, leaving it out runs the request in the background. */
export const api = {
  server: (label?: string): Promise<ServerInfo> => call('GET server', { label }),
  redeem: (code: string): Promise<{ secret: string }> =>
    call('POST code', { label: 'Checking the code', body: { code }, ...QUICK_AND_REPEATABLE }),
  syncOwned: (body: { keep: string[]; forget: string[] }, label?: string): Promise<OwnedWorld[]> =>
    call('POST owned/links', { label, body, ...QUICK_AND_REPEATABLE }),

  createWorld: (body: WorldRequest): Promise<NewWorld> =>
    callAsHost('POST worlds', { label: 'Making the world', body }),
  importWorld(file: File, options: ImportOptions, signal: AbortSignal): Promise<NewWorld> {
    const query = new URLSearchParams({ options: JSON.stringify({ ...options, file: file.name }) });
    return callAsHost(`POST import?${query}`, { label: 'Making the world', body: file, signal });
  },
  copy: (secret: string, names: string[], checkpoint?: string): Promise<NewWorld[]> =>
    callAsHost('POST world/copies', { label: 'Copying the world', secret, body: { names, checkpoint } }),

  world: (secret: string, label?: string): Promise<WorldInfo> =>
    call('GET world', { label, secret, headers: { 'X-Player': playerToken.value } }),
  exportWorld: (secret: string, format: string): Promise<Blob> =>
    call('POST world/export', {
      label: `Saving as .${format}`,
      secret,
      body: { format },
      answerType: 'blob',
      isRepeatable: true,
    }),
  async floodMaps(secret: string, layer: FloodLayerName, count: number): Promise<FloodMap[]> {
    const route = `GET world/floods?layer=${layer}&count=${count}`;
    const bytes = await call<ArrayBuffer>(route, { secret, answerType: 'arrayBuffer' });
    return unpack(new Uint8Array(bytes)) as FloodMap[];
  },
  challenge: (secret: string, onlyIfOpen: boolean): Promise<ChallengeInfo> =>
    call(`GET world/challenge?onlyIfOpen=${onlyIfOpen}`, { secret }),
  async challengeStart(secret: string): Promise<Scene | null> {
    const bytes = await call<ArrayBuffer>('GET world/challenge/start', { secret, answerType: 'arrayBuffer' });
    return unpack(new Uint8Array(bytes)) as Scene | null;
  },
  update: (secret: string, body: WorldChanges): Promise<WorldInfo> =>
    call('PATCH world', { label: body.name ? 'Renaming the world' : 'Changing the rules', secret, body }),
  deleteWorld: (secret: string): Promise<void> => remove('world', { label: 'Deleting the world', secret }),

  replaceLink: (secret: string, role: Role, chosen?: string): Promise<{ secret: string }> =>
    call(`POST world/links/${role}`, {
      label: `Replacing the ${role} link`,
      secret,
      headers: chosen ? { 'X-New-Secret': chosen } : undefined,
    }),
  issueCode: (secret: string, role: JoinCode['role'], minutes: number): Promise<JoinCode> =>
    call('POST world/code', { label: 'Making a join code', secret, body: { role, minutes } }),
  endCode: (secret: string): Promise<unknown> =>
    call('DELETE world/code', { label: 'Ending the join code', secret }),

  visitors: (secret: string): Promise<Visitor[]> =>
    call('GET world/people', { label: 'Loading the players', secret }),
  setRemoved: (secret: string, id: string, removed: boolean): Promise<unknown> =>
    call(`PUT world/people/${id}`, {
      label: removed ? 'Removing the player' : 'Letting the player back in',
      secret,
      body: { removed },
    }),

  checkpoints: (secret: string): Promise<Checkpoint[]> =>
    call('GET world/checkpoints', { label: 'Loading the checkpoints', secret }),
  keepCheckpoint: (secret: string, name: string): Promise<Checkpoint> =>
    call('POST world/checkpoints', { label: 'Keeping a checkpoint', secret, body: { name } }),
  deleteCheckpoint: (secret: string, id: string): Promise<void> =>
    remove(`world/checkpoints/${id}`, { label: 'Deleting the checkpoint', secret }),
  restore: (secret: string, id: string, what: 'all' | 'water'): Promise<unknown> =>
    call(`POST world/checkpoints/${id}/restore`, {
      label: 'Restoring the checkpoint',
      secret,
      body: { what },
    }),
};

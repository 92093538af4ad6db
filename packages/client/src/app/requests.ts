/** What a page asks of its server outside the room. The link of the open world is its pass. */
import type { Encoding } from '@spillway/shared/formats/heightmap';
import { parseLink } from '@spillway/shared/sync/connection';
import type { TerrainName } from '@spillway/shared/terrain/catalog';
import type { HeightmapOptions } from '@spillway/shared/terrain/heightmap-plan';

export type ImportOptions = Omit<HeightmapOptions, 'name'> & { encoding?: Encoding };

async function post(link: string, route: string, body: BodyInit): Promise<Response> {
  const { base, secret } = parseLink(link);
  const response = await fetch(`${base}/api/${route}`, {
    method: 'POST',
    body,
    headers: { Authorization: `Bearer ${secret}` },
  }).catch((cause: unknown) => Promise.reject(new Error('The server does not answer.', { cause })));
  if (response.ok) return response;
  const { error } = (await response.json().catch(() => ({}))) as { error?: string };
  throw new Error(error ?? `The server answered with status ${response.status}.`);
}

async function secretIn(response: Response): Promise<string> {
  return ((await response.json()) as { secret: string }).secret;
}

/** Resolves to the secret of the new world. */
export async function requestWorld(link: string, terrain: TerrainName): Promise<string> {
  return secretIn(await post(link, 'worlds', JSON.stringify({ secret: parseLink(link).secret, terrain })));
}

/** Resolves to the secret of the new world. */
export async function requestImport(link: string, file: File, options: ImportOptions): Promise<string> {
  const query = new URLSearchParams({ options: JSON.stringify({ ...options, file: file.name }) });
  return secretIn(await post(link, `import?${query}`, file));
}

export async function requestExport(link: string, format: string): Promise<Blob> {
  return (await post(link, 'export', JSON.stringify({ secret: parseLink(link).secret, format }))).blob();
}

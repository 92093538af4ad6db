import { parseLink } from '@spillway/shared/sync/connection';
import type { TerrainName } from '@spillway/shared/terrain/catalog';

/** Has the server of a link make a world, and resolves to its secret. */
export async function requestWorld(link: string, terrain: TerrainName): Promise<string> {
  const { base, secret } = parseLink(link);
  const response = await fetch(`${base}/api/worlds`, {
    method: 'POST',
    body: JSON.stringify({ secret, terrain }),
  });
  const answer = (await response.json().catch(() => ({}))) as { secret?: string; error?: string };
  if (!answer.secret) throw new Error(answer.error ?? `The server answered with status ${response.status}.`);
  return answer.secret;
}

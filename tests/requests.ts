/** Calls the HTTP API of a running server, for the suites. */

/** Calls a route under `/api` with a share link's permissions, and throws unless it succeeds. */
export async function request(link: string, method: string, path: string, body?: object): Promise<Response> {
  const { origin, hash } = new URL(link);
  const headers = { Authorization: `Bearer ${hash.slice(1)}` };
  const response = await fetch(`${origin}/api${path}`, { method, headers, body: JSON.stringify(body) });
  if (!response.ok)
    throw new Error(`${method} ${path} answered ${response.status}: ${await response.text()}`);
  return response;
}

export async function requestJson<Answer>(...args: Parameters<typeof request>): Promise<Answer> {
  return (await (await request(...args)).json()) as Answer;
}

export async function download(link: string, format: string): Promise<Buffer> {
  return Buffer.from(await (await request(link, 'POST', '/world/export', { format })).arrayBuffer());
}

import { createHash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { serveStatic } from '@hono/node-server/serve-static';
import { Hono } from 'hono';

/** An asset's name holds a hash of its content, so it can be cached for ever. */
const FOR_EVER = 'public, max-age=31536000, immutable';

/** Serves the built page. There is none when the server runs from source, where Vite serves the page. */
export function createPage(folder: string): Hono {
  const page = new Hono();
  if (!existsSync(folder)) return page;
  const files = serveStatic({ root: folder, precompressed: true });
  const caching = { '/': 'no-cache', '/index.html': 'no-cache', '/assets/*': FOR_EVER };
  for (const [route, rule] of Object.entries(caching)) {
    page.get(
      route,
      async (c, next) => {
        await next();
        if (!c.res.ok) return;
        c.header('Cache-Control', rule);
        c.header('Vary', 'Accept-Encoding');
      },
      files,
    );
  }
  return page;
}

/** The hashes of the page's inline scripts, in the form that a content security policy takes. */
export function inlineScriptHashes(folder: string): string[] {
  const file = join(folder, 'index.html');
  if (!existsSync(file)) return [];
  return Array.from(
    readFileSync(file, 'utf8').matchAll(/<script>(.*?)<\/script>/gs),
    ([, script]) => `'sha256-${createHash('sha256').update(script).digest('base64')}'`,
  );
}

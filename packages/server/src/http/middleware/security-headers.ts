import type { TileSource } from '@spillway/shared/terrain/fetch/tile-source';
import type { MiddlewareHandler } from 'hono';
import { secureHeaders } from 'hono/secure-headers';

export function securityHeaders(
  inlineScripts: string[],
  clustered: boolean,
  tiles: TileSource | null,
): MiddlewareHandler {
  return secureHeaders({
    contentSecurityPolicy: {
      defaultSrc: ["'none'"],
      scriptSrc: ["'self'", "'wasm-unsafe-eval'", ...inlineScripts],
      workerSrc: ["'self'"],
      styleSrc: ["'self'"],
      imgSrc: ["'self'", 'blob:', 'data:'],
      // The TIFF decoders fetch their WebAssembly from data URLs. A room in a cluster may be at any address.
      connectSrc: [
        "'self'",
        'blob:',
        'data:',
        ...(clustered ? ['ws:', 'wss:'] : []),
        ...(tiles ? [folderOf(tiles)] : []),
      ],
      baseUri: ["'none'"],
      formAction: ["'none'"],
      frameAncestors: ["'none'"],
    },
    xFrameOptions: 'DENY',
    permissionsPolicy: { camera: [], microphone: [], geolocation: [] },
    // HSTS would bind every other site on the same name, so the host sets it, in the proxy.
    strictTransportSecurity: false,
    // Browsers warn about these two headers on plain http.
    crossOriginOpenerPolicy: false,
    originAgentCluster: false,
  });
}

/** The plain folders at the start of the tiles' address. A whole host such as S3's would let in anybody's bucket. */
function folderOf({ url }: TileSource): string {
  return /^\w+:\/\/[^/]+\/([\w.~-]+\/)*/.exec(url)?.[0] ?? '';
}

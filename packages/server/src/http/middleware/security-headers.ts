import type { MiddlewareHandler } from 'hono';
import { secureHeaders } from 'hono/secure-headers';

export function securityHeaders(inlineScripts: string[], clustered: boolean): MiddlewareHandler {
  return secureHeaders({
    contentSecurityPolicy: {
      defaultSrc: ["'none'"],
      scriptSrc: ["'self'", "'wasm-unsafe-eval'", ...inlineScripts],
      workerSrc: ["'self'"],
      styleSrc: ["'self'"],
      imgSrc: ["'self'", 'blob:', 'data:'],
      // The TIFF decoders fetch their WebAssembly from data URLs. A room in a cluster may be at any address.
      connectSrc: ["'self'", 'blob:', 'data:', ...(clustered ? ['ws:', 'wss:'] : [])],
      baseUri: ["'none'"],
      formAction: ["'none'"],
      frameAncestors: ["'none'"],
    },
    xFrameOptions: 'DENY',
    permissionsPolicy: { camera: [], microphone: [], geolocation: [] },
    // It would bind every other site on the host's name, so it is the host's to set, in the proxy.
    strictTransportSecurity: false,
    // Browsers complain of these two on plain http.
    crossOriginOpenerPolicy: false,
    originAgentCluster: false,
  });
}

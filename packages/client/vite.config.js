import { defineConfig } from 'vite';
import { OLDEST_BROWSERS } from './oldest-browsers.js';

const IS_NEW_ENOUGH = [...new Set(OLDEST_BROWSERS.map(({ test }) => test))].join(' && ');
const NAMES = new Intl.ListFormat('en-GB', { type: 'disjunction' }).format(
  OLDEST_BROWSERS.map(({ name, version }) => `${name} ${version}`),
);
const TOO_OLD = `<div role="alert"><h1>This browser is too old for Spillway</h1><p>Update it, or open this link in another. Spillway needs at least ${NAMES}.</p></div>`;

/** This script is ES5, and comes before any other, so that it runs in a browser that could not parse the rest. */
const MEND_AND_LOAD = `
      if (!/\\/(index\\.html)?$/.test(location.pathname)) {
        history.replaceState(null, '', location.pathname + '/' + location.search + location.hash);
      }
      if (${IS_NEW_ENOUGH}) document.write(document.getElementById('assets').innerHTML);
      else addEventListener('DOMContentLoaded', function () {
        document.body.innerHTML = '${TOO_OLD}';
        document.body.style.cssText = 'max-width: 30em; margin: 4em auto; padding: 1em; font-family: sans-serif';
      });
    `;

/**
 * At /sandbox, ./assets would mean /assets, and a proxy that strips the prefix hides that from the server. So the
 * page adds the slash itself. Its tags wait in a template, where the browser does not fetch ahead, and are then
 * written, not appended, so that the style still holds back the script and the first paint.
 */
const lastSlash = {
  name: 'last-slash',
  apply: 'build',
  transformIndexHtml: {
    order: 'post',
    handler(html) {
      const tags = /\s*<(link [^>]*"\.\/[^>]*|script [^>]*"\.\/[^>]*><\/script)>/g;
      const template = `<template id="assets">${html.match(tags).join('')}\n    </template>`;
      const loader = `  ${template}\n    <script>${MEND_AND_LOAD}</script>\n  </head>`;
      return html.replace(tags, '').replace('</head>', () => loader);
    },
  },
};

export default defineConfig({
  // Relative, so that the page works under any path.
  base: './',
  plugins: [lastSlash],
  // The usual build tries eval as it loads, which the content security policy reports.
  resolve: { alias: [{ find: /^@colyseus\/msgpackr$/, replacement: '@colyseus/msgpackr/index-no-eval' }] },
  build: {
    outDir: '../../dist/page',
    emptyOutDir: true,
    target: OLDEST_BROWSERS.map(({ name, version }) => name.toLowerCase() + version),
    chunkSizeWarningLimit: 1500,
  },
  worker: { format: 'es' },
  // The scan for dependencies in `npm run dev` does not take this from tsconfig.json.
  optimizeDeps: { rolldownOptions: { transform: { jsx: { importSource: 'preact' } } } },
});

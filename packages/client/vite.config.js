import { defineConfig } from 'vite';

const MEND_AND_LOAD = `
      if (!/\\/(index\\.html)?$/.test(location.pathname)) {
        history.replaceState(null, '', location.pathname + '/' + location.search + location.hash);
      }
      document.write(document.getElementById('assets').innerHTML);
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
  build: { outDir: '../../dist/page', emptyOutDir: true, target: 'es2023', chunkSizeWarningLimit: 1500 },
  worker: { format: 'es' },
  // The scan for dependencies in `npm run dev` does not take this from tsconfig.json.
  optimizeDeps: { rolldownOptions: { transform: { jsx: { importSource: 'preact' } } } },
});

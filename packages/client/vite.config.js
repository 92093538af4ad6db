import { defineConfig } from 'vite';

export default defineConfig({
  // Relative, so that the page works under any path.
  base: './',
  build: { outDir: '../../dist/page', emptyOutDir: true, target: 'es2023', chunkSizeWarningLimit: 1500 },
  worker: { format: 'es' },
});

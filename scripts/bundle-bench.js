// Bundles the benchmarks, so that they time the code as it ships. The GPU benchmark needs only Node and the `webgpu` package.
import { bundle } from './bundle.js';
import { root } from './stamps.js';

await bundle({
  absWorkingDir: root,
  entryPoints: {
    bench: 'bench/main.ts',
    'gpu-bench': 'bench/gpu.ts',
    'gallery-bench': 'bench/gallery.ts',
    'load-crowd': 'bench/load/crowd.ts',
    'threads-bench': 'bench/threads-alone.ts',
    'limits-probe': 'bench/limits/probe.ts',
    'load-relay': 'bench/load/relay.ts',
    'load-replicas': 'bench/load/replicas.ts',
  },
  outdir: 'build',
  outExtension: { '.js': '.mjs' },
  platform: 'node',
  external: [
    'webgpu',
    'ao-mesher',
    'ndarray',
    '@colyseus/*',
    'colyseus.js',
    'puppeteer-core',
    '@puppeteer/browsers',
  ],
});

// A worker does not inherit its parent's TypeScript loader. The built package does not use this file.
import { register } from 'tsx/esm/api';

register();
await import('../job-worker.ts');

// A worker does not inherit its parent's loader of TypeScript. The built package has no use for this file.
import { register } from 'tsx/esm/api';

register();
await import('../worker.ts');

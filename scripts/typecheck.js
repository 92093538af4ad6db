import { checkTypes } from './check-types.js';

await checkTypes();

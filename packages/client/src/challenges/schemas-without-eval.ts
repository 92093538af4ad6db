/** The page's Content-Security-Policy forbids `eval`. Zod tries it as a schema is made, so import this before any. */
import { config } from 'zod';

config({ jitless: true });

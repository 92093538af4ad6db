import { synthesizeEffect } from './effects';
import { synthesizeLoop } from './loops';

/** What the worker offers. */
export const SYNTHESIS_API = { synthesizeLoop, synthesizeEffect };

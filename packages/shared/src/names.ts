/**
 * The one rule for new names of worlds, players and checkpoints. A name that is already stored is never
 * checked again.
 */
import { LIMITS } from './limits';

/**
 * Control characters, line breaks, halves of surrogate pairs, and the controls that set the direction of all text
 * after them. Joiners, variation selectors and direction marks are allowed, as emoji and many scripts need them.
 */
export const CONTROL_CHARACTERS = /[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\u202A-\u202E\u2066-\u2069]/gu;

/** A character that is drawn by itself. U+2800 is the blank Braille pattern. */
const VISIBLE = /[^\p{White_Space}\p{Default_Ignorable_Code_Point}\p{Cf}\p{M}\u2800]/u;

/** Returns why a trimmed text cannot be a name, or null if it can be one. */
export function problemWithName(name: string): string | null {
  if (name.length > LIMITS.nameLength) return `a name has at most ${LIMITS.nameLength} characters`;
  if (name.search(CONTROL_CHARACTERS) >= 0) return 'a name has no control characters or line breaks';
  return VISIBLE.test(name) ? null : 'a name cannot be empty or invisible';
}

/**
 * Turns text that should not be refused, such as a file's name, into a valid name. Returns '' if nothing
 * visible is left.
 */
export function cleanName(text: string): string {
  const spaced = text.replace(CONTROL_CHARACTERS, ' ').trim();
  // The cut may split a surrogate pair.
  const name = spaced.slice(0, LIMITS.nameLength).replace(CONTROL_CHARACTERS, '').trim();
  return VISIBLE.test(name) ? name : '';
}

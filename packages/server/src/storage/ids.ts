import { randomBytes } from 'node:crypto';

export function newId(): string {
  return randomBytes(8).toString('hex');
}

export const SECRET_BYTES = 16;

/** A secret is in hex, because chat programs drop a "-" or "_" from the end of a URL. */
export function newSecret(): string {
  return randomBytes(SECRET_BYTES).toString('hex');
}

export function isSecret(text: string): boolean {
  return text.length === 2 * SECRET_BYTES && isHex(text);
}

/** Check this before a look-up, as PostgreSQL answers some text with an error and not with an empty result. */
export function isHex(text: string): boolean {
  return /^[0-9a-f]+$/.test(text);
}

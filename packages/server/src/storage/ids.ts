import { randomBytes } from 'node:crypto';

export function newId(): string {
  return randomBytes(8).toString('hex');
}

export const SECRET_BYTES = 16;

/** Hex, because a link that ends in "-" or "_" loses it in chat programs. */
export function newSecret(): string {
  return randomBytes(SECRET_BYTES).toString('hex');
}

export function isSecret(text: string): boolean {
  return text.length === 2 * SECRET_BYTES && isHex(text);
}

/** Asked before a look-up, as PostgreSQL answers some text with an error and not with no row. */
export function isHex(text: string): boolean {
  return /^[0-9a-f]+$/.test(text);
}

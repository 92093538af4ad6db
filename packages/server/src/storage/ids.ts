import { randomBytes } from 'node:crypto';

export function newId(): string {
  return randomBytes(8).toString('hex');
}

/** Hex, because a link that ends in "-" or "_" loses it in chat programs. */
export function newSecret(): string {
  return randomBytes(16).toString('hex');
}

/** Asked before a look-up, as PostgreSQL answers some text with an error and not with no row. */
export function isHex(text: string): boolean {
  return /^[0-9a-f]+$/.test(text);
}

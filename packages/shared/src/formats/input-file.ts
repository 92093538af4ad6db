/** A file as the readers get it, and the parts of its name. */
import { strFromU8 } from 'fflate';
import { Refusal } from '../refusal';
import type { ByteSource } from './byte-source';

export interface InputFile {
  /** The file's name or path. It appears in messages, and places the formats that hold no coordinates. */
  name: string;
  bytes: Uint8Array;
  /** The whole of a TIFF that is too large to load. `bytes` then holds only its beginning. */
  source?: ByteSource;
}

export function baseNameOf(path: string): string {
  return path.slice(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1);
}

/** Returns the extension in lower case and without its dot, or '' if there is none. */
export function extensionOf(path: string): string {
  return /\.(\w+)$/.exec(path)?.[1].toLowerCase() ?? '';
}

export function withoutExtension(path: string): string {
  return path.replace(/\.\w+$/, '');
}

/** Whether a file has one of these strings of bytes at an offset. */
export function hasSignature(bytes: Uint8Array, at: number, ...signatures: string[]): boolean {
  return signatures.some((text) => strFromU8(bytes.subarray(at, at + text.length), true) === text);
}

/** Begins the message of a Refusal with a file's name. Any other error is returned as it is. */
export function blame(name: string, error: unknown): unknown {
  return error instanceof Refusal ? new Refusal(`${name}: ${error.message}`, { cause: error }) : error;
}

/** Lists the first few of some names or values, for a message. */
export function listOf(items: string[]): string {
  const shown = items.length > 4 ? [...items.slice(0, 3), `${items.length - 3} more`] : items;
  return shown.length > 1 ? `${shown.slice(0, -1).join(', ')} and ${shown.at(-1)}` : shown.join('');
}

export function joinBytes(parts: Uint8Array[]): Uint8Array {
  const whole = new Uint8Array(parts.reduce((sum, part) => sum + part.length, 0));
  let at = 0;
  for (const part of parts) {
    whole.set(part, at);
    at += part.length;
  }
  return whole;
}

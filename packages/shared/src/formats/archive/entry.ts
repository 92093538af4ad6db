import type { Inflater } from './inflate';

/** A file in an archive. It is unpacked only if it is opened. */
export interface Entry {
  name: string;
  open(inflater: Inflater): Uint8Array;
}

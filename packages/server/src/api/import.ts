import { parse } from '@spillway/shared/parse';
import { Refusal } from '@spillway/shared/refusal';
import type { Simulation } from '@spillway/shared/world/world';
import type { ImportOptions } from './types';

/** Makes a world from a file's bytes. The decoders are loaded only when a script imports a file. */
export async function worldFromFile(bytes: Uint8Array, given: ImportOptions = {}): Promise<Simulation> {
  if (!(bytes instanceof Uint8Array))
    throw new Refusal('A file is given as its bytes, in a Buffer or a Uint8Array.');
  const { importOptionsSchema, importSimulation } = await import('../jobs/import-world');
  const options = parse(importOptionsSchema, { file: 'Imported world', ...given }, 'import options');
  return importSimulation(new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.length), options);
}

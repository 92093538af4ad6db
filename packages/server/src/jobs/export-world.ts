import { type Journal, recover } from '@spillway/shared/sync/journal';
import type { WorldCopy } from '../storage/store';
import { EXPORT_FORMATS, type Extension } from './export-formats';

const refuseToWrite = (): Promise<void> => Promise.reject(new Error('a copy of a world cannot be stored'));
const READ_ONLY: Journal = { append: refuseToWrite, save: refuseToWrite };

export function exportWorld(copy: WorldCopy, format: Extension): Promise<Uint8Array> {
  const { world } = recover({ ...copy, epoch: 0, journal: READ_ONLY }).timeline;
  return EXPORT_FORMATS[format].write(world);
}

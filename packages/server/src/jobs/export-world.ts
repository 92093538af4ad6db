import { recover, type WorldCopy } from '@spillway/shared/sync/journal';
import { EXPORT_FORMATS, type Extension } from './export-formats';

export function exportWorld(copy: WorldCopy, format: Extension): Promise<Uint8Array> {
  const { world } = recover({ ...copy, epoch: 0 }).timeline;
  return EXPORT_FORMATS[format].write(world);
}

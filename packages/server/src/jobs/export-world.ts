import type { WorldCopy } from '@spillway/shared/sync/log/journal';
import { recover } from '@spillway/shared/sync/log/recovery';
import { EXPORT_FORMATS, type Extension } from './export-formats';

export function exportWorld(copy: WorldCopy, format: Extension): Promise<Uint8Array> {
  const { world } = recover(copy).timeline;
  return EXPORT_FORMATS[format].write(world);
}

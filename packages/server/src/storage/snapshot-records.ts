/** Encodes a world's saves apart from writing them, so that its own thread can do that half. */
import { BEFORE_THE_FLOOD } from '@spillway/shared/routes';
import type { Journal, WorldCopy } from '@spillway/shared/sync/log/journal';
import { encodeRecord } from './records';

export interface SnapshotWriter {
  /** Stores the snapshot after frame `seq`, and resolves to whether an automatic checkpoint is due. */
  saveRecord(seq: number, record: Uint8Array): Promise<boolean>;
  /** Stores a checkpoint. A failure is only logged, so that a save does not fail if the disk has no room for both. */
  keepRecord(name: string | null, record: Uint8Array): Promise<void>;
}

export function encodeCheckpoint(copy: WorldCopy): Buffer {
  // A restore keeps the world's current floods, so a checkpoint needs none.
  const snapshot = { ...copy.snapshot };
  delete snapshot.floods;
  return encodeRecord({ snapshot, log: copy.log } satisfies WorldCopy);
}

export function savesThrough(writer: SnapshotWriter): Omit<Journal, 'append'> {
  return {
    save: async (snapshot) => {
      const isCheckpointDue = await writer.saveRecord(snapshot.seq, encodeRecord(snapshot));
      if (isCheckpointDue) await writer.keepRecord(null, encodeCheckpoint({ snapshot, log: [] }));
    },
    keepBeforeFlood: (snapshot) =>
      writer.keepRecord(BEFORE_THE_FLOOD, encodeCheckpoint({ snapshot, log: [] })),
  };
}

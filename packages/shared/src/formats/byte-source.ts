/** A file that is read piece by piece, so that it need not fit in memory. */
export interface ByteSource {
  size: number;
  /** Returns fewer bytes than are asked for only at the end of the file. The caller does not change them. */
  read(offset: number, length: number): Promise<Uint8Array>;
}

export function sourceOfBytes(bytes: Uint8Array): ByteSource {
  return {
    size: bytes.length,
    read: (offset, length) => Promise.resolve(bytes.subarray(offset, offset + length)),
  };
}

/** Reads from a Blob, such as a file that was dropped on the page. */
export function sourceOfBlob(blob: {
  size: number;
  slice(start: number, end: number): { arrayBuffer(): Promise<ArrayBuffer> };
}): ByteSource {
  return {
    size: blob.size,
    read: async (offset, length) => new Uint8Array(await blob.slice(offset, offset + length).arrayBuffer()),
  };
}

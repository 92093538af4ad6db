/**
 * Turns several files into one tar archive, which the file reader and the server then take like any other file. A tar has
 * no checksum of its contents, so no file is read or copied here.
 */
const BLOCK_BYTES = 512;
const encoder = new TextEncoder();

/** Returns a lone file as it is, and null if there is none. */
export function bundle(list: Iterable<File> | null | undefined): File | null {
  // The first name becomes the world's, so it should be that of a map and not of a side-car.
  const files = [...(list ?? [])].sort((a, b) => Number(isSideCar(a)) - Number(isSideCar(b)));
  if (files.length < 2) return files.at(0) ?? null;
  const parts = files.flatMap((file) => [...entry('L', new Blob([file.name])), ...entry('0', file)]);
  return new File(parts, `${files[0].name} and ${files.length - 1} more`);
}

function isSideCar({ name }: File): boolean {
  return /\.(prj|wld|(pg|png|tf|tif)w|xml)$/i.test(name);
}

/** An entry of type L holds the name of the file that follows it. */
function entry(type: 'L' | '0', content: Blob): BlobPart[] {
  const header = new Uint8Array(BLOCK_BYTES);
  const write = (at: number, text: string): void => header.set(encoder.encode(text), at);
  write(0, 'file');
  write(124, content.size.toString(8).padStart(11, '0'));
  // The header's checksum is summed with its own field as spaces.
  write(148, `        ${type}`);
  write(257, 'ustar  ');
  write(
    148,
    `${header
      .reduce((sum, byte) => sum + byte)
      .toString(8)
      .padStart(6, '0')}\0`,
  );
  return [header, content, new Uint8Array(-content.size & (BLOCK_BYTES - 1))];
}

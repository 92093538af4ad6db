/**
 * The folder of a pinned release. `COMMIT/data` holds what its build stored, and what it read back.
 * `COMMIT/program` holds a program that was written against it.
 */
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { brotliCompressSync, brotliDecompressSync, constants } from 'node:zlib';
import type { CheckpointRecord, FileRecord, StoredWorldRecord } from './visit';

export interface ExpectedWorld extends StoredWorldRecord {
  /** Whether opening it replays a log, which computes the water again by the current rules. */
  hasLog: boolean;
  /** What restoring each checkpoint gave, by the checkpoint's id. */
  restored: Record<string, CheckpointRecord>;
}

type Source = 'stopped' | 'killed' | 'backup' | 'postgres';

export interface Expected extends Record<Source, ExpectedWorld[]> {
  /** The release's version of the water's rules. */
  rules: number;
  /** What each .spillway file held, by its name. */
  files: Record<string, FileRecord>;
}

export class Release {
  readonly programFolder: string;
  readonly folder: string;

  constructor(readonly commit: string) {
    this.folder = join(import.meta.dirname, commit, 'data');
    this.programFolder = join(import.meta.dirname, commit, 'program');
  }

  static all(): Release[] {
    const releases = readdirSync(import.meta.dirname).map((name) => new Release(name));
    return releases.filter(({ folder }) => existsSync(folder));
  }

  /** Every file is kept compressed with Brotli, under its name and `.br`. */
  read(name: string): Buffer {
    return brotliDecompressSync(readFileSync(join(this.folder, `${name}.br`)));
  }

  write(name: string, contents: Uint8Array | string): void {
    const path = join(this.folder, `${name}.br`);
    const params = { [constants.BROTLI_PARAM_QUALITY]: 9, [constants.BROTLI_PARAM_LGWIN]: 24 };
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, brotliCompressSync(contents, { params }));
  }

  readExpected(): Expected {
    return JSON.parse(this.read('expected.json').toString()) as Expected;
  }

  /** Writes one of the data folders into an empty folder. */
  unpack(name: 'stopped' | 'killed', target: string): void {
    for (const packed of filesIn(join(this.folder, name))) {
      const file = packed.replace(/\.br$/, '');
      mkdirSync(dirname(join(target, file)), { recursive: true });
      writeFileSync(join(target, file), this.read(join(name, file)));
    }
  }
}

/** The paths of all files under a folder, relative to it. */
export function filesIn(folder: string): string[] {
  const paths = readdirSync(folder, { recursive: true, encoding: 'utf8' });
  return paths.filter((path) => statSync(join(folder, path)).isFile());
}

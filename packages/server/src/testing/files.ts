/** Sample files to import, and a job runner that uses no thread. */
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { writePng } from '@spillway/shared/testing/png';
import type { JobRunner } from '../jobs/job-runner';
import { runJob } from '../jobs/jobs';
import { temporaryFolder } from './fixtures';

/** Runs jobs in this thread, which saves the second that a worker takes to start from source. */
export const IN_PROCESS = { run: (name, ...input) => runJob({ name, input }) } as JobRunner;

export function fileOf(name: string, content: Uint8Array | string): string {
  const file = join(temporaryFolder(), name);
  writeFileSync(file, content);
  return file;
}

/** A PNG of 64 × 20 pixels, each as bright as it is far from the left. */
export function rampPng(): Uint8Array {
  return writePng({ width: 64, height: 20, depth: 8, pixel: (x) => [x] });
}

/** One solid block, in MagicaVoxel's axes, with the first two colours of the default palette in turn. */
export function blockVox(width: number, depth: number, height: number): Uint8Array {
  const words = (...values: number[]) => Buffer.from(Uint32Array.from(values).buffer);
  const chunk = (id: string, content: Buffer, children = Buffer.alloc(0)) =>
    Buffer.concat([Buffer.from(id), words(content.length, children.length), content, children]);
  const voxels = Buffer.alloc(4 * width * depth * height);
  for (let i = 0; i < voxels.length / 4; i++) {
    voxels.set([i % width, Math.floor(i / width) % depth, i / (width * depth), 1 + (i % 2)], 4 * i);
  }
  const model = [
    chunk('SIZE', words(width, depth, height)),
    chunk('XYZI', Buffer.concat([words(voxels.length / 4), voxels])),
  ];
  return new Uint8Array(
    Buffer.concat([Buffer.from('VOX '), words(150), chunk('MAIN', words(), Buffer.concat(model))]),
  );
}

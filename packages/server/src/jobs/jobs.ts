/** The work that is too slow for the rooms' thread. Inputs and results must survive a structured clone. */
import { freshSnapshot, restoreSnapshot } from '@spillway/shared/sync/log/restore';
import { generateWorld } from '@spillway/shared/terrain/generators/terrains';
import { takeImage, type WorldImage } from '@spillway/shared/world/image';
import { exportWorld } from './export-world';
import { importUpload } from './import-world';

const JOBS = {
  generate: (options: unknown): WorldImage => takeImage(generateWorld(options)),
  import: importUpload,
  export: exportWorld,
  copy: freshSnapshot,
  restore: restoreSnapshot,
};

export type JobName = keyof typeof JOBS;
export type JobInput<Name extends JobName> = Parameters<(typeof JOBS)[Name]>;
export type JobResult<Name extends JobName> = Awaited<ReturnType<(typeof JOBS)[Name]>>;

export interface JobRequest {
  name: JobName;
  input: unknown[];
}

/** A worker's reply. A cloned `Refusal` becomes a plain `Error`, so only its message is sent. */
export type JobReply = { result: unknown } | { refusal: string };

export async function runJob({ name, input }: JobRequest): Promise<unknown> {
  return await (JOBS[name] as (...input: unknown[]) => unknown)(...input);
}

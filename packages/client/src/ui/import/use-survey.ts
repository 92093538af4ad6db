import { useSignal } from '@preact/signals';
import type { LandSurvey } from '@spillway/shared/terrain/import/survey';
import pLimit from 'p-limit';
import { useEffect, useMemo } from 'preact/hooks';
import type { FileWorker } from '../../files/file.worker';
import type { ImportOptions } from '../../session/requests';
import { type WorkerClient, WorkerFailure } from '../../workers/worker-client';

interface Outcome {
  survey: LandSurvey | null;
  /** Why the options make no world. */
  refusal: string | null;
}

const NOTHING: Outcome = { survey: null, refusal: null };

/**
 * Asks the reader what some options would make of its heightmap. The last outcome stands until the next arrives, and
 * options that are replaced while they wait, as in a drag, are skipped.
 */
export function useSurvey(reader: WorkerClient<FileWorker>, options: ImportOptions | null): Outcome {
  const outcome = useSignal(NOTHING);
  const oneAtATime = useMemo(() => pLimit(1), []);
  useEffect(() => {
    if (!options) return void (outcome.value = NOTHING);
    void oneAtATime(async () => {
      try {
        const survey = await reader.call<LandSurvey | null>((remote) => remote.survey(options));
        outcome.value = { survey, refusal: null };
      } catch (error) {
        // The server can make the world though the reader has failed.
        outcome.value =
          error instanceof WorkerFailure ? NOTHING : { survey: null, refusal: (error as Error).message };
      }
    });
    return oneAtATime.clearQueue;
  }, [options]);
  return options ? outcome.value : NOTHING;
}

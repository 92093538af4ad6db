/** Times frames with each effect on and off. The browser's cap on the frame rate must be lifted. */
import { type Effect, EFFECTS } from '../../packages/client/src/render/quality/effects';
import type { Recording } from './recorder';
import type { Visit } from './visit';

/** The effects that are off in each trial. */
export const TRIALS: Record<string, readonly Effect[]> = {
  'All on': [],
  ...Object.fromEntries(EFFECTS.map((effect) => [`No ${effect}`, [effect]])),
  'All off': EFFECTS,
};
/** The trials take turns, because the flood changes meanwhile. */
const ROUNDS = 3;

/**
 * Runs in the page. Returns the mean time of a frame. With no cap the page would queue frames faster than the GPU takes
 * them, so this stops the page's loop, draws a few frames at a time, and waits for the GPU to finish them.
 */
async function timeFrames({ game: { stage } }: Recording, forMs: number): Promise<number> {
  const BATCH = 6;
  if (!stage) throw new Error('The page shows no world.');
  const gl = stage.graphics.renderer.domElement.getContext('webgl2');
  const finish = async (): Promise<number> => {
    gl?.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
    await stage.graphics.idle();
    return performance.now();
  };
  stage.stop();
  const [startMs, first] = [await finish(), stage.framesDrawn];
  let endMs = startMs;
  while (endMs < startMs + forMs) {
    const until = stage.framesDrawn + BATCH;
    while (stage.framesDrawn < until) {
      await new Promise(requestAnimationFrame);
      (stage as unknown as { frame(nowMs: number): void }).frame(performance.now());
    }
    endMs = await finish();
  }
  return (endMs - startMs) / (stage.framesDrawn - first);
}

/** Returns the median time of a frame in each trial. Plain quality has no effects, and so only one trial. */
export async function timeEffects(visit: Visit, seconds: number): Promise<number[]> {
  const isPlain = await visit.ask((recording) => {
    recording.isTurning = false;
    return recording.game.stage?.graphics.quality.plain;
  });
  const trials = isPlain ? [null] : Object.values(TRIALS);
  const times = trials.map((): number[] => []);
  for (let round = 0; round < ROUNDS; round++) {
    for (const [i, off] of trials.entries()) {
      for (const effect of off ? EFFECTS : [])
        await visit.ask(
          ({ game }, effect, isOn) => game.stage?.graphics.effects.set(effect, isOn),
          effect,
          !off?.includes(effect),
        );
      times[i].push(await visit.ask(timeFrames, (1000 * seconds) / (ROUNDS * trials.length)));
    }
  }
  return times.map((each) => each.sort((a, b) => a - b)[ROUNDS >> 1]);
}

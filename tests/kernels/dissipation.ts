/** Holds the pass that measures the water's loss of power to its twin. It sums floats, so they agree only to within rounding. */
import { seededRandom } from '@spillway/shared/mix';
import { randomCommand } from '@spillway/shared/testing/random-commands';
import { randomCaveWorld, randomPlanet } from '@spillway/shared/testing/random-worlds';
import type { Simulation } from '@spillway/shared/world/world';
import { measureDissipation, SQUARE_WORDS } from '../../packages/client/src/engine/dissipation';
import { readDissipation } from '../../packages/client/src/engine/gpu/gpu-dissipation';
import { type Check, demand } from './check';
import { Twins } from './twins';

/** A square that loses less than this is far from audible, and where its loss lies is mostly rounding. */
const NEGLIGIBLE_POWER = 1e-6;

const checkDissipation =
  (create: () => Simulation): Check =>
  async (gpu) => {
    const twins = new Twins(gpu, create());
    const { server, page } = twins;
    const { tileCount } = server.grid;
    const random = seededRandom(41);
    const seen = { still: 0, steady: 0, breaking: 0 };
    for (let round = 0; round < 3; round++) {
      if (!server.grid.globe) twins.apply(randomCommand(random, server));
      twins.step(3);
      const tiles = Int32Array.from({ length: tileCount - round }, (_, i) => tileCount - 1 - i);
      const expected = measureDissipation(server.water, tiles);
      const actual = await readDissipation(gpu, page.water.resources, tiles);
      for (let at = 0; at < expected.length; at += SQUARE_WORDS) {
        const [got, wanted] = [actual, expected].map((all) => all.subarray(at, at + SQUARE_WORDS));
        const [power, breaking] = wanted;
        const tolerances = [power / 1000 + NEGLIGIBLE_POWER, power > NEGLIGIBLE_POWER ? 0.01 : Infinity];
        demand(
          wanted.every((value, i) => Math.abs(got[i] - value) <= tolerances[i < 2 ? 0 : 1]),
          `Square ${at / SQUARE_WORDS} has ${got.join()}, not ${wanted.join()}.`,
        );
        seen[power < 1 ? 'still' : breaking > power / 4 ? 'breaking' : 'steady']++;
      }
    }
    const counts = Object.entries(seen);
    for (const [state, count] of counts) demand(count > 0, `No square was ${state}.`);
    return `squares: ${counts.map(([state, count]) => `${count} ${state}`).join(', ')}`;
  };

export const DISSIPATION_CHECKS: Record<string, Check> = {
  'the power lost in caves agrees with TypeScript': checkDissipation(() =>
    randomCaveWorld(41, [100, 40, 40]),
  ),
  'the power lost on a planet agrees with TypeScript': checkDissipation(() => randomPlanet(41, 32)),
};

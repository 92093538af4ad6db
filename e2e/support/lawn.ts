/** A flat green world with a player looking down on it, for the tests of tools and input. */
import { box, untilStored, type useHarness, WIDE_VIEW } from './harness';

export const [GROUND, CLAY, BLUE] = ['#7fae4e', '#d9824b', '#4f7fc4'];
export const range = (from, to) => Array.from({ length: to - from + 1 }, (_, i) => from + i);
/** The middle of the lawn's top face at a column. */
export const lawn = (x, z) => [x + 0.5, 4, z + 0.5];

export async function joinLawn(harness: ReturnType<typeof useHarness>, options = WIDE_VIEW) {
  const { link, bot } = await harness.createWorld({ size: [48, 32, 48], terrain: 'empty' });
  await bot.edit({ tool: 'add', shape: box([0, 0, 0], [47, 3, 47]), color: GROUND });
  const tab = await harness.join('WebGL2', link, options);
  await tab.lookAt([24, 4, 28], [24, 95, 40]);
  const stored = () => untilStored(tab, bot);
  const heightAt = (x, z) => range(0, 31).findLast((y) => bot.world.voxel(x, y, z)) + 1 || 0;
  return { link, bot, tab, stored, heightAt };
}

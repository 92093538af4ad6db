import { test } from 'vitest';
import { expectFigures } from '../support/effects/figures';
import { expectFoam, FOAM_EDITS } from '../support/effects/foam';
import { expectOptics, OPTICS_EDITS } from '../support/effects/optics';
import { EFFECTS_WORLD } from '../support/effects/scene';
import { expectSky, SKY_EDITS } from '../support/effects/sky';
import { useHarness } from '../support/harness';
import { holdStill, SMALL_VIEW } from '../support/showroom';

const harness = useHarness();

test.each(['WebGPU', 'WebGL2'])('draws each effect of high quality on %s', async (backend) => {
  const { link, bot } = await harness.createWorld(EFFECTS_WORLD);
  await Promise.all([...OPTICS_EDITS, ...SKY_EDITS, ...FOAM_EDITS].map((edit) => bot.edit(edit)));
  const tab = await harness.join(backend, link, { ...SMALL_VIEW, quality: 'high' });
  await holdStill(tab);
  await expectOptics(tab);
  await expectFigures(tab);
  await expectSky(tab, bot);
  await expectFoam(tab, bot);
});

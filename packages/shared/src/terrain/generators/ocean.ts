/** A planet that is all sea, of one depth: where the shape of a bulge or a tide can be checked against its formula. */
import { coordinatesOf } from '../../angles';
import { barePlanet, bedCover, crustStrata } from '../planet-ground';
import { planPlanet } from '../planet-plan';
import type { PlanetGenerator } from './generator';

/** The bed is a chequerboard with squares of this many degrees, so that players have landmarks. */
const SQUARE = 30;

export const ocean: PlanetGenerator = {
  version: 2,
  generatePlanet(label, { depth = 12_000, bulge = 1, ...options }) {
    const plan = planPlanet({ ...options, bulge }, { depth });
    const { seaLevel } = plan.planet;
    const builder = barePlanet(plan, label);
    const bed = Math.round(seaLevel - depth / plan.scale.metresPerLayer);
    builder.layGround((x, z) => {
      const [latitude, longitude] = coordinatesOf(builder.rayAt(x, z));
      const isDark = (Math.floor(latitude / SQUARE) + Math.floor(longitude / SQUARE)) & 1;
      return crustStrata(bed, bedCover(isDark * 0.7));
    });
    return builder.finish(() => seaLevel);
  },
};

/** Works out where sand and water go when voxels change. Neither is made or lost. */
import { displaceSand } from '../../sand/displace';
import { bedSpan } from '../../sand/layer';
import type { VoxelWriter } from '../../voxels/voxel-writer';
import { findSpans } from '../../water/basins';
import { displace } from '../../water/displace';
import type { Simulation } from '../../world/world';
import { BasinDraft } from './basin-draft';
import { liftSand, pushSandAside, type Surpluses } from './berm';

/** Where sand goes when new voxels stand out of it. */
type SandGoes = 'aside' | 'up';

/** Gives the columns that a writer reshaped their new basins. `roofsGained` counts how many more are under a roof. */
export function planDisplacement(
  { basins, water }: Simulation,
  { draft: voxels, reshaped }: Pick<VoxelWriter, 'draft' | 'reshaped'>,
  sandGoes: SandGoes,
): { draft: BasinDraft; roofsGained: number } {
  const draft = new BasinDraft(basins, water.sand, water.state);
  const surpluses: Surpluses = new Map();
  let roofsGained = 0;
  for (const column of reshaped) {
    const [chain, newSpans] = [basins.chain(column), findSpans(voxels, column)];
    roofsGained += newSpans.length - chain.length;
    if (!water.hasSand && chain.every((basin) => water.state[basin] === 0)) continue;
    const old = draft.basinsOf(column);
    const sand = displaceSand(
      old.map(({ span }) => span),
      old.map(({ sand }) => sand),
      newSpans,
    );
    if (sand.surpluses.length > 0) surpluses.set(column, sand.surpluses);
    const waters = displace(
      old.map((basin) => bedSpan(basin.span, basin.sand)),
      old.map((basin) => basin.water),
      newSpans.map((span, i) => bedSpan(span, sand.words[i])),
    );
    draft.reshape(column, newSpans, sand.words, waters);
  }
  (sandGoes === 'aside' ? pushSandAside : liftSand)(draft, surpluses);
  return { draft, roofsGained };
}

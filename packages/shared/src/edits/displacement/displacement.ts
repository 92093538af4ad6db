/** Works out where sand and water go when voxels change. Neither is made or lost. */
import { Refusal } from '../../refusal';
import { displaceSand } from '../../sand/displace';
import { bedSpan } from '../../sand/layer';
import { forEachTask, type Task } from '../../task';
import type { VoxelWriter } from '../../voxels/voxel-writer';
import { findSpans } from '../../water/basins';
import { displace } from '../../water/displace';
import { ONE, WALL_FLOOR } from '../../water/units';
import type { Simulation } from '../../world/world';
import { BasinDraft, bedOf } from './basin-draft';
import { liftSand, pushSandAside, type Surpluses } from './berm';

/** Where sand goes when new voxels stand out of it. */
type SandGoes = 'aside' | 'up';

/** Gives the columns that a writer reshaped their new basins. `roofsGained` counts how many more are under a roof. */
export function* planDisplacement(
  { basins, water, history }: Simulation,
  { draft: voxels, reshaped }: Pick<VoxelWriter, 'draft' | 'reshaped'>,
  sandGoes: SandGoes,
): Task<{ draft: BasinDraft; roofsGained: number }> {
  const draft = new BasinDraft(basins, water.sand, water.state);
  const surpluses: Surpluses = new Map();
  // An undo can bring sand back to a world that has none, and it must find the new basins.
  const mayHaveSand = water.hasSand || history.hasSand;
  let roofsGained = 0;
  yield* forEachTask(reshaped, (column) => {
    const [chain, newSpans] = [basins.chain(column), findSpans(voxels, column)];
    roofsGained += newSpans.length - chain.length;
    if (!mayHaveSand && chain.every((basin) => water.state[basin] === 0)) return;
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
  });
  (sandGoes === 'aside' ? pushSandAside : liftSand)(draft, surpluses);
  if (mayHaveSand) checkSandHeights(draft, reshaped);
  return { draft, roofsGained };
}

/** Voxels can lift sand over the world's top, but not over the highest floor that a span holds. */
function checkSandHeights(draft: BasinDraft, columns: Iterable<number>): void {
  for (const column of columns) {
    if (bedOf(draft.basinsOf(column)[0]) > WALL_FLOOR)
      throw new Refusal(`That would lift sand over a height of ${WALL_FLOOR / ONE}. Scoop some away first.`);
  }
}

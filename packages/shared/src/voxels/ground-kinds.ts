/** What ground can be made of. A kind is stored as its index here, in three bits, so the order is fixed. */
export const GROUND_KINDS = ['plain', 'rock', 'paving', 'wood', 'leaves', 'forest', 'sand', 'grass'] as const;

export type GroundKind = (typeof GROUND_KINDS)[number];

/** Manning's roughness coefficient n of each kind, with a voxel taken as a metre. */
export const MANNING: Record<GroundKind, number> = {
  plain: 0.025,
  rock: 0.025,
  paving: 0.013,
  wood: 0.013,
  leaves: 0.1,
  forest: 0.1,
  sand: 0.025,
  grass: 0.04,
};

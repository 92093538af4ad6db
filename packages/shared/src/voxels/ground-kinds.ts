/** What ground can be made of. A kind is stored as its index here, in three bits, so the order is fixed. */
export const GROUND_KINDS = ['plain', 'rock', 'paving', 'wood', 'leaves', 'forest', 'sand', 'grass'] as const;

export type GroundKind = (typeof GROUND_KINDS)[number];

/** Manning's roughness coefficient n of each kind. */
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

/** The weakest current that tears a voxel away, with a voxel taken as a metre. It must reach both figures. */
export interface Strength {
  /** Depth times speed, in m²/s, which is the usual measure of what a flood does to a building. */
  discharge: number;
  /** In m/s. It keeps the slow drift of a deep lake from counting as a flood. */
  speed: number;
}

/** The kinds that water can break. All others are firm. */
export const STRENGTHS: Partial<Record<GroundKind, Strength>> = {
  wood: { discharge: 3, speed: 1 },
  leaves: { discharge: 1, speed: 0.5 },
};

/** The rain that each kind soaks up, in millimetres an hour, where the setting `soak` goes by the ground. */
export const SOAKING: Record<GroundKind, number> = {
  plain: 0,
  rock: 0,
  paving: 0,
  wood: 0,
  leaves: 25,
  forest: 25,
  sand: 50,
  grass: 10,
};

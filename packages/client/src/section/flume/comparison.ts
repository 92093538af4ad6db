/** What the textbook says of an experiment, to lay over what was measured. In the flume a voxel is a metre. */

export interface TheoryCurve {
  name: string;
  /** A height for each sample of the section, or null where the formula says nothing. */
  heights: (number | null)[];
}

/** One quantity, as measured and as predicted, in metres. */
export interface Figure {
  name: string;
  measured: number;
  theory: number;
}

export interface Comparison {
  /** The state of the experiment, or why there is no theory for it. */
  note: string;
  curves: TheoryCurve[];
  figures: Figure[];
}

export function withoutTheory(note: string): Comparison {
  return { note, curves: [], figures: [] };
}

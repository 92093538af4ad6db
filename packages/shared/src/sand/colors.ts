import type { Binding } from './layer';

/** The colour of each binding's sand where it is shown flat: in exports, sections and previews. */
export const SAND_COLORS: Record<Binding, string> = { loose: '#e3c98f', packed: '#cfae73', grass: '#7fae4e' };

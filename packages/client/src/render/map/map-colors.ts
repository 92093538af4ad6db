/** The colours of the ground, from the lowest to the highest. On a planet they start at the initial sea level. */
export const HEIGHT_COLORS = ['#5f9f62', '#a9cb7d', '#ece4a2', '#dcb275', '#b2805f', '#c7b5ad', '#fbfafa'];
/** The colours of a planet's dry sea bed, from the deepest up. */
export const BED_COLORS = ['#6f6258', '#a3947f', '#d9cdb0'];
export const DEPTH_COLORS = ['#6ec3f0', '#1558a8'];
/** The colours of h_OQ, from the greatest fall to the greatest rise. */
export const RISE_COLORS = ['#8f1426', '#d6604d', '#f6b597', '#f4f2ee', '#9ccbe2', '#3f8cc2', '#123f85'];
/** The colours of bare sand, from the lowest ground to the highest. */
export const DUNE_COLORS = ['#d2ab62', '#ebcf8b', '#fbefc9'];
/** The colours of cut and fill, from the deepest cut to the highest fill. They differ to colour-blind eyes too. */
export const FILL_COLORS = ['#8c2d04', '#dd6b20', '#fbc48a', '#f3f1ec', '#c9bde3', '#8766b8', '#47217f'];

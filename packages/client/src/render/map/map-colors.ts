/** From the lowest ground to the highest. On a planet they start at the first sea level. */
export const HEIGHT_COLORS = ['#5f9f62', '#a9cb7d', '#ece4a2', '#dcb275', '#b2805f', '#c7b5ad', '#fbfafa'];
/** A planet's sea bed where it has run dry, from the deepest up. */
export const BED_COLORS = ['#6f6258', '#a3947f', '#d9cdb0'];
export const DEPTH_COLORS = ['#6ec3f0', '#1558a8'];
/** From the greatest fall to the greatest rise. */
export const RISE_COLORS = ['#8f1426', '#d6604d', '#f6b597', '#f4f2ee', '#9ccbe2', '#3f8cc2', '#123f85'];

/** From the lowest ground to the highest. */
export const HEIGHT_COLORS = ['#5f9f62', '#a9cb7d', '#ece4a2', '#dcb275', '#b2805f', '#c7b5ad', '#fbfafa'];
export const DEPTH_COLORS = ['#6ec3f0', '#1558a8'];

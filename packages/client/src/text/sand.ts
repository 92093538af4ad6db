/** What a reading calls the sand of each binding, in the order of `BINDINGS`. */
export const SAND_NAMES = ['loose sand', 'packed sand', 'sand with grass'];

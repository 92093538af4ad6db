// What a page without WebGPU draws and hears of the water, four open columns at a time. This is a module of its own, so
// that the server does not carry it. `OpenColumns` copies one tile in, calls these, and copies the results out.
export { updateCurrents } from './currents';
export { measureSquares, SQUARES } from './dissipation';
export { updateLevels } from './levels';
export { easeSand, setCritical, updateMud } from './sand';
export { listSkipped, SKIPPED, skipNewlyWet, skipNone, skipRoofedBasins, skipRoofedLinks } from './skipped';
export { skipSpraying } from './spray';
export {
  BELOW,
  BELOW_X,
  BELOW_Z,
  COLUMN_FLAGS,
  configure,
  FIRM,
  FOAM,
  LINKS_X,
  LINKS_Z,
  MUD,
  NEXT_FOAM,
  NEXT_MUD,
  SAND,
  SAND_TEXELS,
  SPANS,
  TEXELS,
  WATERS,
} from './tile';

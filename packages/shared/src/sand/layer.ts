/**
 * Sand is a second layer in each basin, on its floor and under its water. One word holds it:
 *
 *     bits 0-25    its depth, in 1/65536 voxel
 *     bits 26-27   what binds it
 *
 * Twin: `shaders/lib/sand.wgsl`.
 */
import { GROUND_KINDS } from '../voxels/ground-kinds';
import { ceilingOf, floorOf, kindOf, type Slots } from '../water/slots';
import { ONE } from '../water/units';
import { BINDING_SHIFT } from './step/constants';

/** A binding is stored as its index here, so the order is fixed. */
export const BINDINGS = ['loose', 'packed', 'grass'] as const;
export type Binding = (typeof BINDINGS)[number];
export const [LOOSE, PACKED, GRASS] = [0, 1, 2];

/** Sand deeper than this hides the kind of the ground under it. */
export const COVER_DEPTH = ONE / 32;
export const [SAND_KIND, GRASS_KIND] = [GROUND_KINDS.indexOf('sand'), GROUND_KINDS.indexOf('grass')];

/** A basin with no sand has the word 0, whatever bound the sand that it had. */
export function sandWord(depth: number, binding = LOOSE): number {
  return depth > 0 ? depth | (binding << BINDING_SHIFT) : 0;
}

export function sandDepthOf(word: number): number {
  return word & ((1 << BINDING_SHIFT) - 1);
}

export function bindingOf(word: number): number {
  return word >> BINDING_SHIFT;
}

/** The span that water stands in: a firm span, with its floor raised by the sand, to the nearest 1/4096 voxel. */
export function bedSpan(firm: number, word: number): number {
  if (word === 0) return firm;
  const depth = sandDepthOf(word);
  const floor = Math.min(floorOf(firm) + depth + 8, ceilingOf(firm));
  const kind = depth <= COVER_DEPTH ? kindOf(firm) : bindingOf(word) === GRASS ? GRASS_KIND : SAND_KIND;
  return ((floor >> 4) << 11) | (kind << 8) | (firm & 0xff);
}

/** A world, as far as it says where the bed is. */
export interface BedView {
  basins: Slots;
  water: { readonly sand: ArrayLike<number> };
}

/** The span of a basin with its sand. On a page that trails the truth, as `WaterBackend.sand` does. */
export function bedSpanOf({ basins, water }: BedView, basin: number): number {
  return bedSpan(basins.shape[basin], water.sand[basin]);
}

import type { GroundKind } from '../../voxels/ground-kinds';
import { entryOf, type Material, rgbFromHex } from '../../voxels/palette';

/** A colour as commands give it. Without a material it is matte, and without a kind of ground it is plain. */
export interface Paint {
  color: string;
  /** `wood` and `leaves` are short for matte, of that kind. */
  material?: Material | 'wood' | 'leaves';
  kind?: GroundKind;
}

export function entryFor({ color, material, kind }: Paint): number {
  const rgb = rgbFromHex(color);
  return material === 'wood' || material === 'leaves'
    ? entryOf(rgb, 'matte', material)
    : entryOf(rgb, material, kind);
}

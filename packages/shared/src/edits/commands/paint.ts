import type { GroundKind } from '../../voxels/ground-kinds';
import { entryOf, type Material, rgbFromHex } from '../../voxels/palette';

/** A colour as commands give it. Without a material it is matte, and without a kind of ground it is plain. */
export interface Paint {
  color: string;
  material?: Material;
  kind?: GroundKind;
}

export function entryFor({ color, material, kind }: Paint): number {
  return entryOf(rgbFromHex(color), material, kind);
}

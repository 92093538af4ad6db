import { entryOf, type Material, rgbFromHex } from '../../voxels/palette';

/** A colour as commands give it. Without a material it is matte. */
export interface Paint {
  color: string;
  material?: Material;
}

export function entryFor({ color, material }: Paint): number {
  return entryOf(rgbFromHex(color), material);
}

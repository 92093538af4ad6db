import { GROUND_KINDS, type GroundKind, STRENGTHS } from './ground-kinds';

export const PALETTE_SIZE = 255;

export const MATERIALS = ['matte', 'glass', 'metal', 'glow'] as const;
export type Material = (typeof MATERIALS)[number];

/** The entry that gates are made of. */
export const GATE_ENTRY = 0x4a5d6e;

/** Marks an entry that came with a file and that no voxel has had. It keeps its place until a new colour needs one. */
export const SPARE = 1 << 30;

/** A penalty for another material, which is greater than the distance between any two colours. */
const OTHER_MATERIAL = 1 << 20;
/** A penalty for being breakable or firm where the other was asked for, which outweighs all the rest. */
const OTHER_STRENGTH = 1 << 22;
/** A penalty for another kind of ground, which only breaks ties. */
const OTHER_KIND = 0.5;

/** An entry has its colour in bits 0 to 23, its material in bits 24 and 25, and its kind of ground in bits 26 to 28. */
const [MATERIAL_SHIFT, KIND_SHIFT] = [24, 26];
export const MAX_ENTRY = (GROUND_KINDS.length << KIND_SHIFT) - 1;

export function entryOf(rgb: number, material: Material = 'matte', kind: GroundKind = 'plain'): number {
  return (GROUND_KINDS.indexOf(kind) << KIND_SHIFT) | (MATERIALS.indexOf(material) << MATERIAL_SHIFT) | rgb;
}

export function materialOf(entry: number): Material {
  return MATERIALS[(entry >> MATERIAL_SHIFT) & 3];
}

function kindIndexOf(entry: number): number {
  return (entry >> KIND_SHIFT) & 7;
}

export function groundKindOf(entry: number): GroundKind {
  return GROUND_KINDS[kindIndexOf(entry)];
}

function isBreakable(entry: number): boolean {
  return groundKindOf(entry) in STRENGTHS;
}

/** An entry without its kind of ground, which cannot be seen. */
function lookOf(entry: number): number {
  return entry & ~(7 << KIND_SHIFT);
}

/** The colours of a world. Voxel value v is entry v − 1. */
export class Palette {
  constructor(
    readonly entries: number[] = [],
    /**
     * The voxel values whose colour a player has replaced. That can be undone and redone, which would change any voxel
     * made since, so new voxels get another value while the palette has room.
     */
    readonly sealed = new Set<number>(),
  ) {}

  rgbOf(voxel: number): number {
    return this.entries[voxel - 1] & 0xffffff;
  }

  /** A voxel's index in `GROUND_KINDS`. Air is plain. */
  kindOf(voxel: number): number {
    return kindIndexOf(this.entries[voxel - 1] ?? 0);
  }

  get hasKinds(): boolean {
    return this.entries.some((entry) => kindIndexOf(entry) !== 0);
  }

  /** Whether any of this palette's voxel values has another kind of ground in `other`. */
  changesKindIn(other: Palette): boolean {
    return this.entries.some((entry, i) => kindIndexOf(entry) !== other.kindOf(i + 1));
  }

  /**
   * The voxel value for an entry: its own, a new one, a spare one, or failing those the nearest, of the same material
   * if there is any. A wall that is merely slate blue does not turn into a gate, nor stone into wood.
   */
  voxelFor(entry: number): number {
    const { entries } = this;
    let known = entries.indexOf(entry);
    while (this.sealed.has(known + 1)) known = entries.indexOf(entry, known + 1);
    if (known >= 0) return known + 1;
    if (entries.length < PALETTE_SIZE) return entries.push(entry);
    const same = entries.indexOf(entry | SPARE);
    const spare = same >= 0 ? same : entries.findLastIndex((other) => other & SPARE);
    if (spare >= 0) {
      entries[spare] = entry;
      return spare + 1;
    }
    const distances = entries.map((other) =>
      other === GATE_ENTRY
        ? Infinity
        : colorDistance(other, entry) +
          (materialOf(other) === materialOf(entry) ? 0 : OTHER_MATERIAL) +
          (isBreakable(other) === isBreakable(entry) ? 0 : OTHER_STRENGTH) +
          (kindIndexOf(other) === kindIndexOf(entry) ? 0 : OTHER_KIND),
    );
    return distances.indexOf(Math.min(...distances)) + 1;
  }

  /** The voxel values that have an entry. There are several once a colour has been replaced by another in use. */
  valuesOf(entry: number): number[] {
    return this.entries.flatMap((other, i) => (other === entry ? [i + 1] : []));
  }

  /** A voxel value, and the others that look the same and are apart only by their kinds, or because one is sealed. */
  valuesAlike(voxel: number): number[] {
    const entry = this.entries[voxel - 1];
    const same = this.valuesOf(entry);
    const otherKinds = this.entries.flatMap((other, i) =>
      other !== entry && lookOf(other) === lookOf(entry) ? [i + 1] : [],
    );
    return [...(same.some((value) => this.sealed.has(value)) ? same : [voxel]), ...otherKinds];
  }

  /** Whether each of some entries has a voxel value of its own, or can get one. */
  hasRoomFor(entries: readonly number[]): boolean {
    const trial = this.clone();
    return entries.every((entry) => trial.entries[trial.voxelFor(entry) - 1] === entry);
  }

  hasSpareAmong(voxels: Uint8Array): boolean {
    const { entries } = this;
    return entries.some((entry) => entry & SPARE) && voxels.some((voxel) => entries[voxel - 1] & SPARE);
  }

  equals({ entries, sealed }: Palette): boolean {
    return (
      entries.length === this.entries.length &&
      sealed.size === this.sealed.size &&
      entries.every((entry, i) => entry === this.entries[i])
    );
  }

  clone(): Palette {
    return new Palette([...this.entries], new Set(this.sealed));
  }
}

/** The squared distance between two colours, weighted by how well the eye tells shades of red, green and blue apart. */
function colorDistance(a: number, b: number): number {
  const red = ((a >> 16) & 255) - ((b >> 16) & 255);
  const green = ((a >> 8) & 255) - ((b >> 8) & 255);
  const blue = (a & 255) - (b & 255);
  return 3 * red * red + 4 * green * green + 2 * blue * blue;
}

/** Parses `#rgb` or `#rrggbb`. */
export function rgbFromHex(hex: string): number {
  return parseInt(hex.length === 4 ? hex.slice(1).replace(/./g, '$&$&') : hex.slice(1), 16);
}

export function hexFromRgb(rgb: number): string {
  return `#${rgb.toString(16).padStart(6, '0')}`;
}

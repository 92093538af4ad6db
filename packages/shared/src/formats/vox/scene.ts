/** The scene graph of a MagicaVoxel file, flattened to the models that show at frame 0. Its axes have z up. */
import { LIMITS } from '../../limits';
import { formatCount, Refusal } from '../../refusal';
import { add, dot, type Vec3 } from '../../vector';
import { damagedVox, type Dictionary, type VoxChunk } from './chunks';

/** Maps a point p to rows·p + translation. Each row has one entry of 1 or −1. */
export interface Transform {
  rows: readonly Vec3[];
  translation: Vec3;
}

export interface Instance {
  model: number;
  transform: Transform;
}

/** A transform, group or shape node. */
interface SceneNode {
  attributes: Dictionary;
  layer?: number;
  transform?: Transform;
  children: number[];
  model?: number;
}

const AXES: readonly Vec3[] = [
  [1, 0, 0],
  [0, 1, 0],
  [0, 0, 1],
];
export const IDENTITY: Transform = { rows: AXES, translation: [0, 0, 0] };

export function transformed({ rows, translation }: Transform, point: Vec3): Vec3 {
  return add([dot(rows[0], point), dot(rows[1], point), dot(rows[2], point)], translation);
}

/** Returns the transform that applies `inner` and then `outer`. */
export function composed(outer: Transform, inner: Transform): Transform {
  const column = (axis: number): Vec3 => [inner.rows[0][axis], inner.rows[1][axis], inner.rows[2][axis]];
  return {
    rows: outer.rows.map((row) => [dot(row, column(0)), dot(row, column(1)), dot(row, column(2))]),
    translation: transformed(outer, inner.translation),
  };
}

/** Parses three numbers with spaces between them. Returns null for any other text. */
export function vectorFrom(text: string): Vec3 | null {
  const parts = text.split(/\s+/).map((part) => Math.round(Number(part)));
  return parts.length === 3 && parts.every(Number.isSafeInteger) ? [parts[0], parts[1], parts[2]] : null;
}

export class VoxScene {
  private readonly nodes = new Map<number, SceneNode>();
  private readonly hiddenLayers = new Set<number>();

  get rootAttributes(): Dictionary | undefined {
    return this.nodes.get(this.root)?.attributes;
  }

  private get root(): number {
    const [first] = this.nodes.keys();
    return this.nodes.has(0) ? 0 : first;
  }

  /** Reads a chunk if it is part of the scene, and ignores any other. */
  read(chunk: VoxChunk): void {
    if (!['nTRN', 'nGRP', 'nSHP', 'LAYR'].includes(chunk.id)) return;
    const [id, attributes] = [chunk.integer(), chunk.dictionary()];
    if (chunk.id === 'nTRN') {
      // The second field is reserved, and not every writer leaves it at −1.
      const [child, , layer] = [chunk.integer(), chunk.integer(), chunk.integer()];
      const key = earliest(chunk.list(() => ({ frame: chunk.dictionary() })));
      this.nodes.set(id, { attributes, layer, transform: key && transformOf(key.frame), children: [child] });
    } else if (chunk.id === 'nGRP') {
      this.nodes.set(id, { attributes, children: chunk.list(() => chunk.integer()) });
    } else if (chunk.id === 'nSHP') {
      const key = earliest(chunk.list(() => ({ model: chunk.integer(), frame: chunk.dictionary() })));
      this.nodes.set(id, { attributes, children: [], model: key?.model });
    } else if (isHidden(attributes)) {
      this.hiddenLayers.add(id);
    }
  }

  /** Returns the visible instances in the order of the file, or null if the file has no scene graph. */
  visibleInstances(): Instance[] | null {
    if (this.nodes.size === 0) return null;
    const instances: Instance[] = [];
    const path = new Set<number>();
    let visits = 0;
    const visit = (id: number, outer: Transform): void => {
      const node = this.nodes.get(id);
      if (!node) throw damagedVox(`its scene graph names node ${id}, which is missing`);
      if (path.has(id)) throw damagedVox(`its scene graph has a cycle, in which node ${id} contains itself`);
      if (path.size === LIMITS.voxDepth) {
        throw new Refusal(`This scene graph is nested over ${LIMITS.voxDepth} deep, which is the limit.`);
      }
      if (++visits > LIMITS.voxNodes) {
        throw new Refusal(
          `With its clones this scene graph has over ${formatCount(LIMITS.voxNodes)} nodes, which is the limit.`,
        );
      }
      if (isHidden(node.attributes) || (node.layer !== undefined && this.hiddenLayers.has(node.layer)))
        return;
      const transform = node.transform ? composed(outer, node.transform) : outer;
      if (node.model !== undefined) instances.push({ model: node.model, transform });
      path.add(id);
      for (const child of node.children) visit(child, transform);
      path.delete(id);
    };
    visit(this.root, IDENTITY);
    return instances;
  }
}

function isHidden(attributes: Dictionary): boolean {
  return attributes.get('_hidden') === '1';
}

/** Returns the keyframe that frame 0 shows. An animation holds its earliest keyframe until that frame comes. */
function earliest<Key extends { frame: Dictionary }>(keys: Key[]): Key | undefined {
  const frameOf = ({ frame }: Key): number => Number(frame.get('_f')) || 0;
  return keys.sort((a, b) => frameOf(a) - frameOf(b)).at(0);
}

function transformOf(frame: Dictionary): Transform {
  const translation = vectorFrom(frame.get('_t') || '0 0 0');
  if (!translation || translation.some((value) => value !== (value | 0))) {
    throw damagedVox('a translation is not three 32-bit numbers');
  }
  return { rows: rotationFrom(Number(frame.get('_r') ?? 0)), translation };
}

/**
 * Decodes a rotation: two bits each for where the first two rows have their entry, then a sign bit for each row. 0
 * stands for no rotation.
 */
function rotationFrom(bits: number): readonly Vec3[] {
  if (bits === 0) return AXES;
  const [first, second] = [bits & 3, (bits >> 2) & 3];
  if (first === second || first === 3 || second === 3) throw damagedVox(`${bits} is not a rotation`);
  return [first, second, 3 - first - second].map((axis, row) => {
    const sign = (bits >> (4 + row)) & 1 ? -1 : 1;
    return [AXES[axis][0] * sign, AXES[axis][1] * sign, AXES[axis][2] * sign];
  });
}

import { type Grid, TILE } from '@spillway/shared/world/grid';
import { If, int, ivec2, texture3D, textureLoad, vec3 } from 'three/tsl';
import { Data3DTexture, DataTexture, LinearFilter, type Node, RedFormat } from 'three/webgpu';
import { sharedUniform } from '../shared-uniform';
import { BRICK } from './light-spread';

/** The atlas is a stack of this many bricks at most. No WebGPU device need take a deeper texture. */
const MAX_STACK = 120;
/** Two stacks lie side by side. The table holds a byte for each chunk, so there could be no more than 255 bricks. */
const STACKS = 2;
const ROW_BYTES = 4 * BRICK;

/** A sparse volume of light: a brick for each chunk that has any, and a table that says where each brick is. */
export class BrickAtlas {
  private readonly slots = new Map<number, number>();
  private readonly free: number[] = [];
  /** Each chunk's texel holds its slot plus 1, or 0. */
  private readonly table: DataTexture;
  private readonly bricks = texture3D(createStacks(1));
  private readonly stackHeight = sharedUniform(1);

  constructor(private readonly grid: Grid) {
    const [width, height] = [grid.tilesX * grid.layers, grid.tilesZ];
    this.table = new DataTexture(new Uint8Array(width * height), width, height, RedFormat);
    this.table.needsUpdate = true;
  }

  get isEmpty(): boolean {
    return this.slots.size === 0;
  }

  /** Stores a chunk's brick. Returns false if the atlas is full. */
  set(chunk: number, brick: Uint8Array): boolean {
    const slot = this.slots.get(chunk) ?? this.free.pop() ?? this.slots.size;
    if (slot >= STACKS * MAX_STACK) return false;
    const level = Math.floor(slot / STACKS);
    if (level >= this.stackHeight.value) this.grow();
    const texels = this.texels;
    for (let row = 0; row < BRICK * BRICK; row++) {
      const at = ((level * BRICK * BRICK + row) * STACKS + (slot % STACKS)) * ROW_BYTES;
      texels.set(brick.subarray(row * ROW_BYTES, (row + 1) * ROW_BYTES), at);
    }
    this.bricks.value.needsUpdate = true;
    this.slots.set(chunk, slot);
    this.enter(chunk, slot + 1);
    return true;
  }

  /** Returns whether the chunk had a brick. */
  delete(chunk: number): boolean {
    const slot = this.slots.get(chunk);
    if (slot === undefined) return false;
    this.slots.delete(chunk);
    this.free.push(slot);
    this.enter(chunk, 0);
    return true;
  }

  /** Sets a shader's variable to the sample at a point in cells, if its chunk has a brick. Call this inside an `Fn`. */
  read(point: Node<'vec3'>, into: Node<'vec3'>): void {
    const { size, layers } = this.grid;
    const inChunks = point
      .clamp(vec3(0), vec3(...size).sub(0.01))
      .div(TILE)
      .toVar();
    const coords = ivec2(int(inChunks.x).mul(layers).add(int(inChunks.y)), int(inChunks.z));
    const slot = textureLoad(this.table, coords).x.mul(255).round().sub(1).toVar();
    If(slot.greaterThanEqual(0), () => {
      const corner = vec3(slot.mod(STACKS), 0, slot.div(STACKS).floor());
      const within = inChunks
        .fract()
        .mul(BRICK - 1)
        .add(0.5)
        .div(BRICK);
      into.assign(
        this.bricks.sample(corner.add(within).div(vec3(STACKS, 1, this.stackHeight))).level(int(0)).rgb,
      );
    });
  }

  dispose(): void {
    this.table.dispose();
    this.bricks.value.dispose();
  }

  private get texels(): Uint8Array {
    return (this.bricks.value as Data3DTexture).image.data as Uint8Array;
  }

  private enter(chunk: number, entry: number): void {
    (this.table.image.data as Uint8Array)[chunk] = entry;
    this.table.needsUpdate = true;
  }

  private grow(): void {
    const { bricks, stackHeight, texels } = this;
    bricks.value.dispose();
    stackHeight.value = Math.min(MAX_STACK, 2 * stackHeight.value);
    bricks.value = createStacks(stackHeight.value);
    this.texels.set(texels);
  }
}

function createStacks(height: number): Data3DTexture {
  const texels = new Uint8Array(4 * BRICK ** 3 * STACKS * height);
  return Object.assign(new Data3DTexture(texels, STACKS * BRICK, BRICK, height * BRICK), {
    magFilter: LinearFilter,
    minFilter: LinearFilter,
    needsUpdate: true,
  });
}

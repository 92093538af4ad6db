import type { Vec3 } from '@spillway/shared/vector';
import { END, type Slots } from '@spillway/shared/water/slots';
import { SKY } from '@spillway/shared/water/units';
import { TILE, TILE_COLUMNS } from '@spillway/shared/world/grid';
import { float, Fn, If, int, ivec2, mix, smoothstep, textureLoad, varying, vec2 } from 'three/tsl';
import { DataTexture, IntType, type Node, RedIntegerFormat } from 'three/webgpu';
import type { Engine } from '../../engine/engine';
import { DAMP_DEPTH, DRYING_TICKS } from '../../engine/constants';
import { surfaceRows, texelOf, TEXTURE_WIDTH, TOP_SHOWN_SPEED } from '../../engine/surface';
import { sharedUniform } from '../shared-uniform';

/** Water under more roofs than this is drawn, but does not tint what it covers. */
const DEEPEST_ROOF = 4;

/** A basin's texel, decoded. Heights are in voxels. */
export interface BasinNodes {
  level: Node<'float'>;
  /** The height of the bed, which is the top of any sand, and of the firm ground under it. */
  floor: Node<'float'>;
  firm: Node<'float'>;
  depth: Node<'float'>;
  /** The depth as a multiple of the least that is drawn. */
  films: Node<'float'>;
  /** The velocity along x and z, in voxels a second. */
  velocity: Node<'vec2'>;
  /** How much foam lies on the water, from 0 to 1. */
  foam: Node<'float'>;
  /** This is 1 while the basin is wet, and falls to 0 as its floor dries. */
  damp: Node<'float'>;
  /** What binds the sand, as an index into `BINDINGS`. */
  binding: Node<'float'>;
  /** How much sand the water carries, from 0 to 1. */
  mud: Node<'float'>;
}

/** A basin's texels in the textures of the surface and of the sand. */
interface Words {
  water: Node<'vec4'>;
  sand: Node<'vec4'>;
}

function firmOf({ water, sand }: Words): Node<'float'> {
  return water.z.sub(sand.y);
}

/** Converts the index of a texel to its coordinates in the texture. */
export function texelCoords(texel: Node<'int'>): Node<'ivec2'> {
  return ivec2(texel.bitAnd(TEXTURE_WIDTH - 1), texel.div(TEXTURE_WIDTH));
}

/** Lets materials read the water straight from the engine's texture. */
export class SurfaceSampler {
  /** How far the picture is between the last update of the water and the next, from 0 to 1. */
  readonly between = sharedUniform(1);
  readonly seconds = sharedUniform(0);
  /** The depth of the film of water that rain keeps on every slope. */
  readonly runoff = sharedUniform(0);
  /** The depth above which water is drawn. */
  readonly damp = sharedUniform(DAMP_DEPTH);
  /** This is 1 in a real place, where a few centimetres are a river, and otherwise 0. */
  readonly isReal = sharedUniform(0);
  /** Water above this height is cut away. */
  readonly cut = sharedUniform(SKY);
  /** The sea round the world covers its rim up to this height, so the water is not cut there. */
  readonly outerSea = sharedUniform(0);
  /** The texel of the basin that the eye is in, and the eye's height. An eye in no basin counts as above all water. */
  private readonly eye = { texel: sharedUniform(0, 'int'), height: sharedUniform(0) };
  private readonly surface;
  private readonly sand;
  /** This is 0 until the world has sand. Until then every basin reads the first texel of an empty texture. */
  private readonly hasSand = sharedUniform(0, 'int');
  /** A texture that links each basin's texel to the texel of the basin below it, or to 0 if there is none. */
  private readonly below;
  private chainedVersions: Float64Array;
  /** For fragments: x is how far the eye is under water, which is negative in the air, and y is the mud round it. */
  readonly atEye: Node<'vec2'>;

  constructor(
    private readonly slots: Slots,
    private readonly engine: Engine,
  ) {
    this.surface = textureLoad(engine.surface);
    this.sand = textureLoad(engine.sandSurface);
    this.below = textureLoad(createChainTexture(1));
    this.chainedVersions = new Float64Array(slots.grid.tileCount);
    const { level, depth, mud } = this.basin(this.eye.texel);
    // A dry basin's level is its floor, which the near plane may reach.
    this.atEye = varying(
      vec2(level.sub(this.eye.height).sub(float(depth.lessThan(this.damp)).mul(SKY)), mud),
    );
  }

  /** `versions` has each tile's version, which shows the tiles that have been reshaped. `eye` is in cells. */
  update(versions: Float64Array, eye: Vec3): void {
    const { slots, below } = this;
    const [x, y, z] = eye.map(Math.floor);
    const basin = slots.grid.contains(x, y, z) ? slots.basinAt(slots.grid.columnAt(x, z), y) : undefined;
    this.eye.texel.value = texelOf(slots, basin ?? 0);
    this.eye.height.value = basin === undefined ? SKY : eye[1];
    this.surface.value = this.engine.surface;
    this.sand.value = this.engine.sandSurface;
    this.hasSand.value = Number(this.engine.hasSand);
    if ((below.value as DataTexture).image.height !== surfaceRows(slots)) {
      below.value.dispose();
      below.value = createChainTexture(surfaceRows(slots));
      this.chainedVersions.fill(-1);
    }
    versions.forEach((version, tile) => {
      if (version !== this.chainedVersions[tile]) this.rechain(tile);
      this.chainedVersions[tile] = version;
    });
  }

  dispose(): void {
    this.below.value.dispose();
  }

  /** This is 1 while the eye is under water, and otherwise 0. */
  get submerged(): Node<'float'> {
    return float(this.eye.height.lessThan(this.basin(this.eye.texel).level));
  }

  /**
   * Returns how visible water of this depth is, from 0 to 1. Runoff is kept faint, so that rivers stand out from it.
   */
  presence(depth: Node<'float'>): Node<'float'> {
    const overRunoff = smoothstep(this.runoff, this.runoff.mul(2.6).add(this.damp.div(8.5)), depth);
    return smoothstep(this.damp, mix(0.08, this.damp.mul(5), this.isReal), depth).mul(
      overRunoff.mul(0.9).add(0.1),
    );
  }

  skyAt(point: Node<'vec2'>): BasinNodes {
    return this.basin(this.columnAt(point));
  }

  basin(texel: Node<'int'>): BasinNodes {
    return this.decode(this.load(texel));
  }

  /** Returns the basin that holds a point, and how far the point is below the open sky. */
  basinAt(point: Node<'vec3'>): BasinNodes & { buried: Node<'float'> } {
    const column = this.columnAt(point.xz);
    const sky = this.load(column);
    const texel = Fn(() => {
      const found = int(column).toVar();
      const descend = (roofs: number): void => {
        If(point.y.lessThan(firmOf(this.load(found))), () => {
          const next = int(this.below.load(texelCoords(found)).x).toVar();
          If(next.greaterThan(0), () => {
            found.assign(next);
            if (roofs > 1) descend(roofs - 1);
          });
        });
      };
      descend(DEEPEST_ROOF);
      return found;
    })();
    const buried = sky.water.z
      .min(this.cut)
      .sub(point.y)
      .mul(float(texel.notEqual(column)));
    return { ...this.basin(texel), buried };
  }

  columnAt(point: Node<'vec2'>): Node<'int'> {
    const { size, tilesX } = this.slots.grid;
    const cell = ivec2(point.clamp(vec2(0), vec2(size[0] - 1, size[2] - 1)));
    const tile = cell.y.div(TILE).mul(tilesX).add(cell.x.div(TILE));
    return tile
      .mul(TILE_COLUMNS)
      .add(cell.y.bitAnd(TILE - 1).mul(TILE))
      .add(cell.x.bitAnd(TILE - 1));
  }

  private load(texel: Node<'int'>): Words {
    const coords = texelCoords(texel);
    return { water: this.surface.load(coords), sand: this.sand.load(coords.mul(this.hasSand)) };
  }

  private decode({ water: words, sand }: Words): BasinNodes {
    // The sand is drawn a little behind its true depth, and the water rides on it.
    const lag = sand.x.sub(sand.y);
    const floor = words.z.add(lag);
    const level = mix(words.y, words.x, this.between).add(lag).min(this.cut.sub(0.02).max(floor));
    const bytes = int(words.w.max(0));
    const isWet = float(words.w.greaterThan(0));
    const root = vec2(bytes.bitAnd(255).toFloat(), bytes.shiftRight(8).bitAnd(255).toFloat())
      .sub(128)
      .div(127);
    return {
      level,
      floor,
      firm: firmOf({ water: words, sand }),
      depth: level.sub(floor),
      films: level.sub(floor).div(this.damp),
      velocity: root.mul(root.abs()).mul(isWet.mul(TOP_SHOWN_SPEED)),
      foam: bytes.shiftRight(16).toFloat().div(255),
      damp: words.w.div(-DRYING_TICKS).max(isWet),
      binding: sand.w,
      mud: sand.z,
    };
  }

  private rechain(tile: number): void {
    const { slots } = this;
    const texture = this.below.value as DataTexture;
    const texels = texture.image.data as Int32Array;
    for (let column = tile * TILE_COLUMNS; column < (tile + 1) * TILE_COLUMNS; column++) {
      let basin = column;
      do {
        const [texel, next] = [texelOf(slots, basin), texelOf(slots, slots.next[basin])];
        if (texels[texel] !== next) texture.needsUpdate = true;
        texels[texel] = next;
        basin = slots.next[basin];
      } while (basin !== END);
    }
  }
}

function createChainTexture(rows: number): DataTexture {
  const texture = new DataTexture(
    new Int32Array(TEXTURE_WIDTH * rows),
    TEXTURE_WIDTH,
    rows,
    RedIntegerFormat,
    IntType,
  );
  texture.needsUpdate = true;
  return texture;
}

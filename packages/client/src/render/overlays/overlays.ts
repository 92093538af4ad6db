import type { Watershed } from '@spillway/shared/terrain/watershed';
import type { Grid } from '@spillway/shared/world/grid';
import type { World } from '@spillway/shared/world/world';
import { float, Fn, If, ivec2, mix, smoothstep, textureLoad, vec2, vec3, vec4 } from 'three/tsl';
import { DataTexture, type Node } from 'three/webgpu';
import { sharedUniform } from '../shared-uniform';
import type { SurfaceSampler } from '../water/surface-sampler';
import { paintZones, withZone, type Zone } from './zones';

const CATCHMENT = vec3(0.93, 0.3, 0.72);
/** An arrow turns from white to this colour as its speed rises from 4 to 16 voxels a second. */
const FAST = vec3(1, 0.5, 0.1);
const COURSE = vec3(1, 0.86, 0.1);

/** The watershed, a challenge's zones and the current's arrows, drawn over the 3D view and the map. Each costs nothing while it is off. */
export class Overlays {
  /** The number of columns from one arrow to the next, or 0 for no arrows. */
  readonly arrowSpacing = sharedUniform(0);
  /** The approximate width of a pixel, in columns. */
  readonly pixel = sharedUniform(1);
  private readonly shading = sharedUniform(0);
  private readonly zoning = sharedUniform(0);
  private zones: readonly Zone[] = [];
  /** A texel for each column: red marks the catchment, green the water's course downhill, and the rest its zone. */
  private readonly marks: DataTexture;

  constructor(
    private readonly grid: Grid,
    private readonly surface: SurfaceSampler,
  ) {
    const [width, , depth] = grid.size;
    this.marks = new DataTexture(new Uint8Array(width * depth * 4), width, depth);
    this.marks.needsUpdate = true;
  }

  shade(watershed: Watershed | null): void {
    const { grid } = this;
    const texels = this.marks.image.data as Uint8Array;
    for (let texel = 0; texel < texels.length; texel += 4) texels[texel] = texels[texel + 1] = 0;
    [watershed?.catchment, watershed?.course].forEach((columns, channel) => {
      for (const column of columns ?? [])
        texels[(grid.zOf(column) * grid.size[0] + grid.xOf(column)) * 4 + channel] = 255;
    });
    this.marks.needsUpdate = true;
    this.shading.value = Number(watershed !== null);
  }

  /** Marks these zones in place of the last ones, and returns whether they differ. */
  markZones(zones: readonly Zone[], world: World): boolean {
    if (zones === this.zones) return false;
    const isSame = JSON.stringify(zones) === JSON.stringify(this.zones);
    this.zones = zones;
    if (isSame) return false;
    paintZones(this.marks.image.data as Uint8Array, world, zones);
    this.marks.needsUpdate = true;
    this.zoning.value = Number(zones.length > 0);
    return true;
  }

  /** Blends the zones and the watershed's shading at a point over a display colour. */
  withMarks(color: Node<'vec3'>, point: Node<'vec2'>): Node<'vec3'> {
    const [width, , depth] = this.grid.size;
    return Fn(() => {
      const [result, here] = [vec3(color).toVar(), vec2(point).toVar()];
      const cell = ivec2(here.clamp(vec2(0), vec2(width - 1, depth - 1))).toVar();
      If(this.zoning.greaterThan(0), () => {
        result.assign(withZone(result, textureLoad(this.marks, cell), here, this.pixel));
      });
      If(this.shading.greaterThan(0), () => {
        const mark = textureLoad(this.marks, cell);
        const brightness = result
          .dot(vec3(0.3, 0.55, 0.15))
          .mul(0.8)
          .add(0.45);
        result.assign(mix(mix(result, CATCHMENT.mul(brightness), mark.x.mul(0.42)), COURSE, mark.y.mul(0.9)));
      });
      return result;
    })();
  }

  /** Blends an arrow over a colour and its alpha. The arrow shows the current in the basin at a point. */
  withArrows(color: Node<'vec4'>, point: Node<'vec3'>): Node<'vec4'> {
    const spacing = this.arrowSpacing;
    return Fn(() => {
      const [result, here, y] = [vec4(color).toVar(), vec2(point.xz).toVar(), float(point.y).toVar()];
      If(spacing.greaterThan(0), () => {
        const middle = here.div(spacing).floor().add(0.5).mul(spacing);
        const { velocity, depth } = this.surface.basinAt(vec3(middle.x, y, middle.y));
        const speed = velocity.length();
        const along = velocity.div(speed.max(1e-4));
        // In its own coordinates an arrow runs from −1 to 1. It is longest at about 4 voxels a second.
        const size = speed.div(4).sqrt().clamp(0.35, 1).mul(spacing).mul(0.46);
        const offset = here.sub(middle).div(size);
        const [u, v] = [offset.dot(along), offset.dot(vec2(along.y, along.x.negate())).abs()];
        const shaft = v.sub(0.13).max(u.add(0.3).abs().sub(0.6));
        const head = v.add(u.sub(1).mul(0.6)).mul(0.86).max(u.negate().add(0.1));
        const outside = shaft.min(head).mul(size).div(this.pixel);
        const shown = smoothstep(0.03, 0.06, speed).mul(smoothstep(0.2, 0.5, this.surface.presence(depth)));
        const fill = mix(vec3(1), FAST, speed.sub(4).div(12).clamp().sqrt());
        const ink = mix(vec4(0.05, 0.16, 0.3, 1), vec4(fill, 1), smoothstep(0.5, -0.5, outside));
        result.assign(mix(result, ink, smoothstep(1.6, 0.6, outside).mul(shown)));
      });
      return result;
    })();
  }

  dispose(): void {
    this.marks.dispose();
  }
}

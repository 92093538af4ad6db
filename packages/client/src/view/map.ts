import { signal } from '@preact/signals';
import { floorOf } from '@spillway/shared/water/slots';
import { ONE, SKY } from '@spillway/shared/water/units';
import type { World } from '@spillway/shared/world/world';
import { exp, fwidth, mix, positionWorld, smoothstep, uniform, vec2, vec3, vec4 } from 'three/tsl';
import { Color, Mesh, MeshBasicNodeMaterial, type Node, PlaneGeometry } from 'three/webgpu';
import { Measures, roundStep } from '../app/measures';
import type { Scenery } from './ground-material';
import { DEPTH_COLORS, HEIGHT_COLORS } from './map-colors';
const CONTOURS = 14;

/** In metres. */
export interface Legend {
  low: number;
  high: number;
  contourStep: number;
}

/** The world from above as one quad, coloured from the same texture that the water is drawn from. */
export class MapSheet {
  readonly mesh: Mesh<PlaneGeometry, MeshBasicNodeMaterial>;
  readonly legend = signal<Legend>({ low: 0, high: 1, contourStep: 1 });
  private readonly range = { low: uniform(0), high: uniform(1), contourStep: uniform(1) };
  private readonly measures: Measures;
  private surveyedVersion = -1;

  constructor(
    private readonly world: World,
    scenery: Scenery,
  ) {
    const [width, , depth] = world.grid.size;
    this.measures = new Measures(world.charter);
    const plane = new PlaneGeometry(width, depth).rotateX(-Math.PI / 2).translate(width / 2, -1, depth / 2);
    this.mesh = new Mesh(plane, new MeshBasicNodeMaterial({ fragmentNode: this.paint(scenery) }));
  }

  update(): void {
    const { grid, basins, voxels } = this.world;
    if (voxels.versions.latest === this.surveyedVersion) return;
    this.surveyedVersion = voxels.versions.latest;
    let [lowest, highest] = [SKY, 0];
    for (let column = 0; column < grid.columnCount; column++) {
      const floor = floorOf(basins.shape[column]) / ONE;
      lowest = Math.min(lowest, floor);
      if (floor !== SKY) highest = Math.max(highest, floor);
    }
    const [low, high] = [lowest, Math.max(highest, lowest + 8)].map((y) => this.measures.height(y));
    const legend = {
      low,
      high,
      contourStep: roundStep(Math.max((high - low) / CONTOURS, this.measures.metresPerLayer)),
    };
    for (const name of ['low', 'high', 'contourStep'] as const) this.range[name].value = legend[name];
    this.legend.value = legend;
  }

  dispose(): void {
    this.mesh.geometry.dispose();
    this.mesh.material.dispose();
  }

  private paint({ surface, overlays }: Scenery): Node<'vec4'> {
    const { low, high, contourStep } = this.range;
    const { metresPerLayer, baseMetres } = this.measures;
    // A quadratic spline over nine columns turns terraces into a slope with smooth contours.
    const t = positionWorld.xz.fract();
    const weights = [t.oneMinus().pow2().mul(0.5), t.mul(t.oneMinus()).add(0.5), t.pow2().mul(0.5)];
    const slopes = [t.sub(1), t.mul(-2).add(1), t];
    let sum: Node<'vec4'> = vec4(0);
    for (let i = 0; i < 9; i++) {
      const [x, z] = [i % 3, Math.floor(i / 3)];
      const { floor, depth } = surface.skyAt(positionWorld.xz.add(vec2(x - 1, z - 1)));
      const weight = weights[x].x.mul(weights[z].y);
      const gradient = vec2(slopes[x].x.mul(weights[z].y), weights[x].x.mul(slopes[z].y));
      sum = sum.add(vec4(floor.mul(weight), depth.mul(weight), gradient.mul(floor)));
    }
    const [metres, depth, gradient] = [sum.x.mul(metresPerLayer).add(baseMetres), sum.y, sum.zw];

    const stop = metres
      .sub(low)
      .div(high.sub(low))
      .mul(HEIGHT_COLORS.length - 1);
    const tint = HEIGHT_COLORS.map(rgb).reduce((below, color, i) =>
      mix(below, color, stop.sub(i - 1).clamp()),
    );
    const relief = gradient.dot(vec2(0.6, 0.6)).div(gradient.length().add(2)).mul(0.42).add(0.96);
    // Whole metres are the terraces themselves, so there a contour runs up the middle of a step.
    const contours = metres.add(this.world.charter.scale ? 0 : 0.5).div(contourStep);
    const line = (every: number, pixels: number): Node<'float'> =>
      smoothstep(
        pixels + 0.5,
        pixels - 0.5,
        contours.div(every).sub(0.5).fract().sub(0.5).abs().mul(every).div(fwidth(contours).max(1e-5)),
      );
    const land = mix(
      tint.mul(relief),
      vec3(0.33, 0.22, 0.12),
      line(1, 0.4).mul(0.4).max(line(5, 0.8).mul(0.6)),
    );

    const water = mix(rgb(DEPTH_COLORS[1]), rgb(DEPTH_COLORS[0]), exp(depth.mul(-0.45)));
    const wet = mix(land, water, surface.presence(depth).mul(0.92));
    return overlays.withArrows(
      vec4(overlays.withWatershed(wet, positionWorld.xz), 1),
      vec3(positionWorld.x, SKY, positionWorld.z),
    );
  }
}

function rgb(hex: string): Node<'vec3'> {
  const { r, g, b } = new Color(hex);
  return vec3(r, g, b);
}

import { signal } from '@preact/signals';
import { floorOf } from '@spillway/shared/water/slots';
import { ONE, SKY, WALL_FLOOR } from '@spillway/shared/water/units';
import type { World } from '@spillway/shared/world/world';
import { mix, positionWorld, uniform, vec2, vec3, vec4 } from 'three/tsl';
import { Mesh, MeshBasicNodeMaterial, type Node, PlaneGeometry } from 'three/webgpu';
import { mapSizeOf } from '../../camera/map-space';
import { roundStep, Units } from '../../text/units';
import { isoline, ramp } from '../ramp';
import type { SceneNodes } from '../scene-nodes';
import { BED_COLORS, DEPTH_COLORS, HEIGHT_COLORS } from './map-colors';
import { sampleFlatMap, samplePlanetMap } from './map-sample';

const CONTOURS = 14;

/** The heights that the map's colours and contours stand for, in metres. */
export interface Legend {
  /** `bed` is the lowest ground. `low` is the initial sea level on a planet, and equals `bed` in a flat world. */
  bed: number;
  low: number;
  high: number;
  contourStep: number;
}

/** The world from above as one quad, coloured from the same texture that the water is drawn from. */
export class MapQuad {
  readonly mesh: Mesh<PlaneGeometry, MeshBasicNodeMaterial>;
  readonly legend = signal<Legend>({ bed: 0, low: 0, high: 1, contourStep: 1 });
  private readonly range = { bed: uniform(0), low: uniform(0), high: uniform(1), contourStep: uniform(1) };
  private readonly units: Units;
  private readonly contourShift = uniform(0);
  private measuredVersion = -1;

  constructor(
    private readonly world: World,
    sceneNodes: SceneNodes,
  ) {
    const [width, , depth] = mapSizeOf(world.grid);
    this.units = new Units(world.spec);
    const plane = new PlaneGeometry(width, depth).rotateX(-Math.PI / 2).translate(width / 2, -1, depth / 2);
    this.mesh = new Mesh(plane, new MeshBasicNodeMaterial({ fragmentNode: this.paint(sceneNodes) }));
  }

  update(): void {
    const { grid, basins, voxels, spec } = this.world;
    if (voxels.versions.latest === this.measuredVersion) return;
    this.measuredVersion = voxels.versions.latest;
    let [lowest, highest] = [SKY, 0];
    for (let column = 0; column < grid.columnCount; column++) {
      const floor = floorOf(basins.shape[column]) / ONE;
      lowest = Math.min(lowest, floor);
      if (floor !== WALL_FLOOR / ONE) highest = Math.max(highest, floor);
    }
    // Without a scale or a fine bed every terrace is at a whole metre, so contours run up the middle of a step.
    this.contourShift.value = spec.scale || voxels.hasFineBed ? 0 : 0.5;
    const shore = Math.max(lowest, spec.planet?.seaLevel ?? 0);
    const [bed, low, high] = [lowest, shore, Math.max(highest, shore + 8)].map((y) => this.units.height(y));
    const legend = {
      bed,
      low,
      high,
      contourStep: roundStep(Math.max((high - bed) / CONTOURS, this.units.metresPerLayer)),
    };
    for (const name of ['bed', 'low', 'high', 'contourStep'] as const) this.range[name].value = legend[name];
    this.legend.value = legend;
  }

  dispose(): void {
    this.mesh.geometry.dispose();
    this.mesh.material.dispose();
  }

  private paint(sceneNodes: SceneNodes): Node<'vec4'> {
    const { overlays, globe, rise } = sceneNodes;
    const { planet } = this.world.spec;
    const { bed, low, high, contourStep } = this.range;
    const { metresPerLayer, baseMetres } = this.units;
    const sample =
      globe && planet ? samplePlanetMap(sceneNodes, globe, planet.seaLevel) : sampleFlatMap(sceneNodes);
    const { point, gradient } = sample;
    const metres = sample.floor.mul(metresPerLayer).add(baseMetres);

    const upland = ramp(HEIGHT_COLORS, metres.sub(low).div(high.sub(low)));
    // The spline drags a coast down toward the sea bed, so the colours change over a layer or two.
    const tint = planet
      ? mix(
          upland,
          ramp(BED_COLORS, metres.sub(bed).div(low.sub(bed).max(1))),
          low
            .sub(metres)
            .div(2 * metresPerLayer)
            .clamp(),
        )
      : upland;
    const relief = gradient.dot(vec2(0.6, 0.6)).div(gradient.length().add(2)).mul(0.42).add(0.96);
    const contours = metres.add(this.contourShift).div(contourStep);
    const lines = isoline(contours, 0.4)
      .mul(0.4)
      .max(isoline(contours.div(5), 0.8).mul(0.6));
    const land = mix(tint.mul(relief), vec3(0.33, 0.22, 0.12), planet ? lines.mul(0.5) : lines);

    const blue = ramp(DEPTH_COLORS, sample.shallow.oneMinus());
    const water = rise && sample.rise ? mix(blue, rise.colorOf(sample.rise), rise.shown) : blue;
    const wet = mix(land, water, sample.wet.mul(planet ? 1 : 0.92));
    const withGraticule = globe ? mix(wet, vec3(0.08, 0.14, 0.24), graticule(globe.side).mul(0.22)) : wet;
    return overlays.withArrows(
      vec4(overlays.withWatershed(withGraticule, point), 1),
      vec3(point.x, SKY, point.y),
    );
  }
}

/** Draws lines of latitude and longitude, every 30°. */
function graticule(side: number): Node<'float'> {
  const { x, z } = positionWorld.mul(3 / side);
  return isoline(x, 0.5).max(isoline(z, 0.5));
}

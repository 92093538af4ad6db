import { signal } from '@preact/signals';
import { bedSpanOf, bindingOf, GRASS, sandDepthOf } from '@spillway/shared/sand/layer';
import { floorOf } from '@spillway/shared/water/slots';
import { ONE, SKY, WALL_FLOOR } from '@spillway/shared/water/units';
import { TILE_COLUMNS } from '@spillway/shared/world/grid';
import type { World } from '@spillway/shared/world/world';
import { mix, positionWorld, smoothstep, uniform, vec2, vec3, vec4 } from 'three/tsl';
import { Mesh, MeshBasicNodeMaterial, type Node, PlaneGeometry } from 'three/webgpu';
import { mapSizeOf } from '../../camera/map-space';
import type { Engine } from '../../engine/engine';
import type { FloodView } from '../../state/flood-view';
import { roundStep, Units } from '../../text/units';
import type { FrameBudget } from '../frame-budget';
import { isoline, ramp } from '../ramp';
import type { SceneNodes } from '../scene-nodes';
import { ColumnField } from './column-field';
import { FloodPaint } from './flood-paint';
import { LayerPaint } from './layer-paint';
import { BED_COLORS, DEPTH_COLORS, DUNE_COLORS, HEIGHT_COLORS } from './map-colors';
import type { MapLayer } from './map-layers';
import { sampleFlatMap, samplePlanetMap } from './map-sample';

const CONTOURS = 14;
/** Sand of this depth, in voxels, hides the colour of the ground under it. */
const OPAQUE_SAND = 0.1;
/** The distance between the dots on sand, in pixels. */
const STIPPLE_PIXELS = 7;

/** The heights that the map's colours and contours stand for, in metres. */
export interface Legend {
  /** `bed` is the lowest ground. `low` is the initial sea level on a planet, and equals `bed` in a flat world. */
  bed: number;
  low: number;
  high: number;
  contourStep: number;
  hasSand: boolean;
}

/** The lowest and the highest ground of a tile, in voxels, and the versions at which they were measured. */
interface Relief {
  lowest: number;
  highest: number;
  voxelVersion: number;
  sandVersion: number;
}

/** The world from above as one quad, coloured from the same texture that the water is drawn from. */
export class MapQuad {
  readonly mesh: Mesh<PlaneGeometry, MeshBasicNodeMaterial>;
  readonly legend = signal<Legend>({ bed: 0, low: 0, high: 1, contourStep: 1, hasSand: false });
  readonly layer: LayerPaint;
  private readonly flood: FloodPaint;
  /** How much of each column's ground is hidden by bare sand, from 0 to 1. */
  private readonly sandCover: ColumnField;
  private readonly range = { bed: uniform(0), low: uniform(0), high: uniform(1), contourStep: uniform(1) };
  private readonly units: Units;
  private readonly contourShift = uniform(0);
  private measuredVersion = -1;
  private readonly relief: (Relief | undefined)[] = [];
  /** The next tile to measure ahead, and the version of the voxels when this round of them began. */
  private ahead = { tile: 0, version: -1 };

  constructor(
    private readonly world: World<Engine>,
    sceneNodes: SceneNodes,
  ) {
    const [width, , depth] = mapSizeOf(world.grid);
    this.units = new Units(world.spec);
    this.layer = new LayerPaint(world, this.units);
    this.flood = new FloodPaint(world.grid);
    this.sandCover = new ColumnField(world.grid);
    const plane = new PlaneGeometry(width, depth).rotateX(-Math.PI / 2).translate(width / 2, -1, depth / 2);
    this.mesh = new Mesh(plane, new MeshBasicNodeMaterial({ fragmentNode: this.paint(sceneNodes) }));
  }

  /** Shows a layer or a flood, or with neither the land's heights. Returns whether the picture has changed. */
  update(layer: MapLayer | null, flood: FloodView | null): boolean {
    return [this.layer.update(layer), this.flood.update(flood), this.measure()].includes(true);
  }

  /** Measures the ground while the map is hidden, so that opening it has only the sand that has moved left to measure. */
  measureAhead(budget: FrameBudget): void {
    const { grid, voxels } = this.world;
    if (this.ahead.tile === grid.tileCount) {
      if (this.ahead.version === voxels.versions.latest) return;
      this.ahead = { tile: 0, version: voxels.versions.latest };
    }
    budget.spend(this, () => {
      const tile = this.ahead.tile++;
      if (this.relief[tile]?.voxelVersion !== voxels.versions.ofTile[tile]) this.measureTile(tile);
      return this.ahead.tile < grid.tileCount;
    });
  }

  dispose(): void {
    for (const part of [this.mesh.geometry, this.mesh.material, this.layer, this.flood, this.sandCover])
      part.dispose();
  }

  /** Follows the sand, and fits the colours to the ground. Returns false if neither can have changed. */
  private measure(): boolean {
    const { grid, voxels, water, spec } = this.world;
    const version = voxels.versions.latest + water.sandVersions.latest;
    if (version === this.measuredVersion) return false;
    this.measuredVersion = version;
    let [lowest, highest] = [SKY, 0];
    for (let tile = 0; tile < grid.tileCount; tile++) {
      const relief = this.measureTile(tile);
      lowest = Math.min(lowest, relief.lowest);
      highest = Math.max(highest, relief.highest);
    }
    // The colours would creep all over the map as the highest sand moved, so they span whole layers.
    if (water.hasSand) [lowest, highest] = [Math.floor(lowest), Math.ceil(highest)];
    // Without a scale, a fine bed or sand every terrace is at a whole metre, so contours run up the middle of a step.
    this.contourShift.value = spec.scale || voxels.hasFineBed || water.hasSand ? 0 : 0.5;
    const shore = Math.max(lowest, spec.planet?.seaLevel ?? 0);
    const [bed, low, high] = [lowest, shore, Math.max(highest, shore + 8)].map((y) => this.units.height(y));
    const legend = {
      bed,
      low,
      high,
      contourStep: roundStep(Math.max((high - bed) / CONTOURS, this.units.metresPerLayer)),
      hasSand: water.hasSand,
    };
    for (const name of ['bed', 'low', 'high', 'contourStep'] as const) this.range[name].value = legend[name];
    this.legend.value = legend;
    return true;
  }

  private measureTile(tile: number): Relief {
    const { voxels, water } = this.world;
    const [voxelVersion, sandVersion] = [voxels.versions.ofTile[tile], water.sandVersions.ofTile[tile]];
    // A tile whose sand is still at version 0 has never had any.
    if (sandVersion > 0)
      this.sandCover.updateTile(tile, sandVersion, (column) => coverOf(water.sand[column]));
    const known = this.relief[tile];
    if (known?.voxelVersion === voxelVersion && known.sandVersion === sandVersion) return known;
    let [lowest, highest] = [SKY, 0];
    for (let column = tile * TILE_COLUMNS; column < (tile + 1) * TILE_COLUMNS; column++) {
      const floor = floorOf(bedSpanOf(this.world, column)) / ONE;
      lowest = Math.min(lowest, floor);
      if (floor !== WALL_FLOOR / ONE) highest = Math.max(highest, floor);
    }
    return (this.relief[tile] = { lowest, highest, voxelVersion, sandVersion });
  }

  private paint(sceneNodes: SceneNodes): Node<'vec4'> {
    const { overlays, globe, rise } = sceneNodes;
    const { planet } = this.world.spec;
    const { bed, low, high, contourStep } = this.range;
    const { metresPerLayer, baseMetres } = this.units;
    const { layer, sandCover } = this;
    const fieldsAt = (column: Node<'int'>): Node<'vec2'> =>
      vec2(sandCover.at(column), layer.field.at(column));
    const sample =
      globe && planet
        ? samplePlanetMap(sceneNodes, globe, planet.seaLevel, fieldsAt)
        : sampleFlatMap(sceneNodes, fieldsAt);
    const { point, gradient } = sample;
    const metres = sample.floor.mul(metresPerLayer).add(baseMetres);

    const upland = ramp(HEIGHT_COLORS, metres.sub(low).div(high.sub(low)));
    // The spline drags a coast down toward the sea bed, so the colours change over a layer or two.
    const ground = planet
      ? mix(
          upland,
          ramp(BED_COLORS, metres.sub(bed).div(low.sub(bed).max(1))),
          low
            .sub(metres)
            .div(2 * metresPerLayer)
            .clamp(),
        )
      : upland;
    const dunes = ramp(DUNE_COLORS, metres.sub(bed).div(high.sub(bed))).mul(
      stipple(overlays.pixel).mul(-0.22).add(1),
    );
    const natural = mix(ground, dunes, smoothstep(0.25, 0.75, sample.fields.x));
    const tint = mix(natural, layer.colorOf(sample.fields.y), layer.shown);
    const relief = gradient.dot(vec2(0.6, 0.6)).div(gradient.length().add(2)).mul(0.42).add(0.96);
    const contours = metres.add(this.contourShift).div(contourStep);
    const lines = isoline(contours, 0.4)
      .mul(0.4)
      .max(isoline(contours.div(5), 0.8).mul(0.6));
    // Under a layer the relief, the contours and the water are faint, so that its colours match the legend's.
    const strength = layer.shown.mul(-0.6).add(1);
    const shaded = tint.mul(mix(1, relief, strength));
    const land = mix(shaded, vec3(0.33, 0.22, 0.12), lines.mul(strength).mul(planet ? 0.5 : 1));

    const blue = ramp(DEPTH_COLORS, sample.shallow.oneMinus());
    const water = rise && sample.rise ? mix(blue, rise.colorOf(sample.rise), rise.shown) : blue;
    const wet = mix(land, water, sample.wet.mul(mix(planet ? 1 : 0.92, 0.16, layer.shown)));
    // A flood lies on grey land, with none of the water that is there now.
    const flooded = this.flood.at(sceneNodes.surface.columnAt(point));
    const grey = vec3(0.95, 0.94, 0.92).mul(relief).mul(lines.mul(-0.25).add(1));
    const painted = mix(wet, mix(grey, flooded.rgb, flooded.a), this.flood.shown);
    const withGraticule = globe
      ? mix(painted, vec3(0.08, 0.14, 0.24), graticule(globe.side).mul(0.22))
      : painted;
    return overlays.withArrows(
      vec4(overlays.withMarks(withGraticule, point), 1),
      vec3(point.x, SKY, point.y),
    );
  }
}

function coverOf(sand: number): number {
  return bindingOf(sand) === GRASS ? 0 : Math.min(1, sandDepthOf(sand) / ONE / OPAQUE_SAND);
}

/** Draws staggered rows of dots, the usual sign for sand on a map. `pixel` is the width of a pixel, in columns. */
function stipple(pixel: Node<'float'>): Node<'float'> {
  const { x, y } = positionWorld.xz.div(pixel.mul(STIPPLE_PIXELS));
  const fromDot = vec2(x.add(y.floor().mul(0.5)), y)
    .fract()
    .sub(0.5)
    .length();
  return smoothstep(1.4, 0.5, fromDot.mul(STIPPLE_PIXELS));
}

/** Draws lines of latitude and longitude, every 30°. */
function graticule(side: number): Node<'float'> {
  const { x, z } = positionWorld.mul(3 / side);
  return isoline(x, 0.5).max(isoline(z, 0.5));
}

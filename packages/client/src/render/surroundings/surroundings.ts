import { runToEnd, type Task } from '@spillway/shared/task';
import { seaLevelOf } from '@spillway/shared/water/sea-level';
import { WALL_SPAN } from '@spillway/shared/water/slots';
import { TILE_COLUMNS } from '@spillway/shared/world/grid';
import type { World } from '@spillway/shared/world/world';
import { BufferGeometry, Group, type Material, Mesh } from 'three/webgpu';
import type { Engine } from '../../engine/engine';
import { texelOf } from '../../engine/surface';
import { FrameBudget } from '../frame-budget';
import type { SceneNodes } from '../scene-nodes';
import { sharedUniform } from '../shared-uniform';
import { LandscapeGeometry } from './landscape-geometry';
import { createLandscapeMaterial } from './landscape-material';
import { heightOf, type OuterSea, outerSeaOf, type RimPoint, rimOf, standsOnFloor } from './rim';
import { createSeaGeometry } from './sea-geometry';

/** The least time between two looks at the rim. */
const LOOK_MS = 400;
/** The surroundings are shaped again once a column of the rim has moved by this much. */
const TOLERANCE = 0.4;

/** What lies round a flat world, out to the horizon: a landscape or a floor, and any sea. It is only drawn. */
export class Surroundings {
  readonly group = new Group();
  private readonly rim: RimPoint[];
  private readonly land: Mesh<LandscapeGeometry, Material>;
  private readonly sea: Mesh;
  private readonly seaTexel = sharedUniform(-1, 'int');
  private shaped = { heights: [] as number[], sea: '' };
  private looked = { inputs: [] as unknown[], ms: -Infinity };
  private shaping: Task<void> | null = null;

  constructor(
    private readonly world: World<Engine>,
    private readonly sceneNodes: SceneNodes,
    waterMaterial: Material,
  ) {
    this.rim = rimOf(world.grid);
    const noise = standsOnFloor(world) ? null : sceneNodes.lighting.dome.noise;
    this.land = new Mesh(
      new LandscapeGeometry(world, this.rim),
      createLandscapeMaterial(sceneNodes, this.seaTexel, noise),
    );
    this.sea = new Mesh(new BufferGeometry(), waterMaterial);
    // The land is drawn after the world has hidden much of it.
    Object.assign(this.land, { renderOrder: 1, visible: false });
    for (const mesh of [this.land, this.sea])
      Object.assign(mesh, { frustumCulled: false, receiveShadow: true });
    this.group.add(this.land);
    this.update(0, new FrameBudget());
  }

  get settled(): boolean {
    return !this.shaping && this.inputs.every((input, i) => input === this.looked.inputs[i]);
  }

  /** Returns whether the picture has changed. */
  update(nowMs: number, budget: FrameBudget): boolean {
    const shaping = (this.shaping ??= this.look(nowMs));
    if (!shaping) return false;
    let isDone = !this.land.visible;
    // The first shape is made at once, so that no picture shows the world without it.
    if (isDone) runToEnd(shaping);
    else budget.spend(this, () => !(isDone = shaping.next().done === true));
    if (isDone) this.shaping = null;
    return isDone;
  }

  dispose(): void {
    for (const part of [this.land.geometry, this.land.material, this.sea.geometry]) part.dispose();
  }

  /** Returns the work of shaping the surroundings again, if the rim has changed enough for that. */
  private look(nowMs: number): Task<void> | null {
    const { world, rim, shaped } = this;
    if (this.settled || nowMs < this.looked.ms + LOOK_MS || !isLoaded(world)) return null;
    this.looked = { inputs: this.inputs, ms: nowMs };
    const heights = rim.map(({ column }) => heightOf(world, column));
    const sea = outerSeaOf(world, rim);
    const levels = String([sea?.level, sea?.highest]);
    if (
      levels === shaped.sea &&
      heights.every((height, i) => Math.abs(height - shaped.heights[i]) < TOLERANCE)
    )
      return null;
    this.shaped = { heights, sea: levels };
    return this.shape(heights, sea);
  }

  private *shape(heights: number[], sea: OuterSea | null): Task<void> {
    const { world, rim } = this;
    yield* this.land.geometry.shape(heights, sea);
    this.land.visible = true;
    this.sea.geometry.dispose();
    if (sea) this.sea.geometry = createSeaGeometry(world, rim, sea);
    this.group[sea ? 'add' : 'remove'](this.sea);
    this.seaTexel.value = sea ? texelOf(world.basins, sea.column) : -1;
    this.sceneNodes.surface.outerSea.value = sea ? sea.highest + 1 : 0;
  }

  private get inputs(): unknown[] {
    const { voxels, water, settings } = this.world;
    const { edges, sides, tide, swell } = settings;
    const seaLevel = seaLevelOf(this.world.grid.size, settings);
    return [voxels.versions.latest, water.sandVersions.latest, edges, sides, seaLevel, tide, swell];
  }
}

/** A tile is all wall until it has arrived. */
function isLoaded({ grid, basins }: World): boolean {
  for (let tile = 0; tile < grid.tileCount; tile++)
    if (basins.shape[tile * TILE_COLUMNS] === WALL_SPAN) return false;
  return true;
}

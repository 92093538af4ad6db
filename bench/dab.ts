/**
 * Times one dab, from the pointer's ray to the mesh of the confirmed voxels, through the page's and the server's own classes
 * in one thread. All the worlds have the same terrain under the brush, so only their size differs.
 */
import { applyCommand } from '@spillway/shared/edits/apply';
import { hashWords } from '@spillway/shared/mix';
import { Prediction } from '@spillway/shared/sync/replica/prediction';
import { generateWorld } from '@spillway/shared/terrain/generators/terrains';
import { type SimulatedPlayer, SimulatedRoom } from '@spillway/shared/testing/simulated-room';
import type { Vec3 } from '@spillway/shared/vector';
import { FLAT } from '@spillway/shared/world/faces';
import { TILE } from '@spillway/shared/world/grid';
import { createSimulation } from '@spillway/shared/world/simulation';
import type { Simulation } from '@spillway/shared/world/world';
import { Group, MeshBasicNodeMaterial, Ray, Vector3 } from 'three/webgpu';
import { pick } from '../packages/client/src/camera/picking/pick';
import { BlockMesher } from '../packages/client/src/render/meshing/block-mesher';
import { blocksOf } from '../packages/client/src/render/meshing/blocks';
import { MeshQueue } from '../packages/client/src/render/meshing/mesh-queue';
import { Colliders } from '../packages/client/src/render/particles/colliders';
import { Cutaway } from '../packages/client/src/render/terrain/cutaway';
import { TerrainBlocks } from '../packages/client/src/render/terrain/terrain-blocks';
import { demand } from '../tests/kernels/check';
import { figure, printTable } from './report';
import { median } from './timing';

const SIDE = 128;
const SIZES: Vec3[] = [
  [SIDE, SIDE, SIDE],
  [384, 160, 384],
  [1024, 256, 1024],
];
const AIM = 1.5;
const [WARM_UP, DABS, DABS_PER_STROKE] = [100, 200, 10];
/** The radius of the page's default brush. */
const RADIUS = 6;
const VIEW_DIRECTION = new Vector3(0.15, -1, 0.1).normalize();
const NO_GLASS = new Uint8Array(256);

/** Returns the corner of the copy of the terrain that is dabbed. In a larger world, mesh blocks meet in its middle. */
function cornerIn([width, height]: Vec3): Vec3 {
  const across = width === SIDE ? 0 : SIDE * Math.floor(width / SIDE / 2) - SIDE / 2;
  return [across, height - SIDE, across];
}

/** Repeats a world's terrain to fill a size, on top of solid rock. The new world is dry, and its edges drain. */
function repeat(source: Simulation, size: Vec3): Simulation {
  const world = createSimulation({ ...source.spec, size, faces: FLAT });
  const { grid } = world;
  const [shift, rock] = cornerIn(size).map((cells) => cells / TILE);
  const wrap = (tiles: number): number => (tiles - shift) & (SIDE / TILE - 1);
  world.palette = source.palette;
  for (let tile = 0; tile < grid.tileCount; tile++) {
    const stack = source.voxels.stack(
      source.grid.tileAt(wrap(tile % grid.tilesX), wrap(Math.floor(tile / grid.tilesX))),
    );
    for (let layer = 0; layer < grid.layers; layer++)
      world.voxels.replace(tile * grid.layers + layer, layer < rock ? 1 : stack[layer - rock]);
    world.reshape(grid.columnsOf(tile));
  }
  applyCommand(world, { tool: 'configure', settings: { edges: 'drain' } });
  return world;
}

/** The editing and meshing of a page, with no renderer, in a room of its own. */
class Sculptor {
  /** How long each dab took until its prediction was meshed, and until the server's confirmation was. */
  readonly times: [predictedMs: number, confirmedMs: number][] = [];
  /** The cells that were dabbed, relative to the corner of the terrain. */
  readonly hits: number[] = [];
  private readonly voxels: Cutaway;
  private readonly queue: MeshQueue;
  private readonly colliders: Colliders;
  private meshes = 0;

  constructor(
    private readonly room: SimulatedRoom,
    private readonly player: SimulatedPlayer,
  ) {
    const { world, replica } = player;
    const mesher = new BlockMesher();
    const material = new MeshBasicNodeMaterial();
    const blocks = new TerrainBlocks(new Group(), world, {
      solid: material,
      bed: material,
      glass: { waterBehind: material, beyondSurface: material, beforeSurface: material },
    });
    this.voxels = new Cutaway(
      new Prediction(world, replica.outbox, (within) => this.queue.invalidate(within)),
    );
    this.queue = new MeshQueue(
      this.voxels,
      blocksOf(world.grid),
      (requests) => Promise.resolve(requests.map((request) => mesher.mesh(request, NO_GLASS, 'all'))),
      {
        show: (block, revision) => (this.meshes += Number(blocks.revise(block, revision))),
        fail: (error) => demand(false, String(error)),
      },
    );
    this.colliders = new Colliders(world.voxels, { setChunk: () => {} });
    this.colliders.update();
    this.queue.invalidate([[0, 0, 0], world.grid.size]);
  }

  static async join(world: Simulation): Promise<Sculptor> {
    const room = new SimulatedRoom(world);
    const sculptor = new Sculptor(room, await room.join('Sculptor'));
    await sculptor.meshed();
    await room.tick(60);
    return sculptor;
  }

  /** Digs or builds, alternately, from far enough away to see the whole world. */
  async dab(number: number): Promise<void> {
    const { size } = this.voxels.grid;
    const corner = new Vector3(...cornerIn(size));
    const target = new Vector3(20.317 + ((number * 37) % 89), 30, 20.571 + ((number * 53) % 83)).add(corner);
    const ray = new Ray(target.addScaledVector(VIEW_DIRECTION, -1.5 * size[0]), VIEW_DIRECTION);
    const meshesBefore = this.meshes;

    const startMs = performance.now();
    const hit = pick(number % DABS_PER_STROKE === 0 ? this.voxels.freeze() : this.voxels, ray);
    if (!hit) throw new Error('The ray missed the world.');
    // The brush never reaches the floor, where only the larger worlds have rock.
    const at: Vec3 = [hit.cell[0], Math.max(hit.cell[1], corner.y + RADIUS + 1), hit.cell[2]];
    const shape = { sphere: at, radius: RADIUS };
    this.player.edit(
      number % 2 ? { tool: 'remove', shape } : { tool: 'add', shape, color: '#c04030' },
      Math.floor(number / DABS_PER_STROKE),
    );
    await this.meshed();
    const predictedMs = performance.now() - startMs;
    await this.player.deliver();
    await this.room.until(() => this.player.replica.outbox.commands.length === 0);
    this.colliders.update();
    await this.meshed();
    this.times.push([predictedMs, performance.now() - startMs]);

    this.hits.push(...new Vector3(...at).sub(corner));
    demand(this.meshes >= meshesBefore + 2, 'A dab was not meshed.');
    // This makes ten dabs a second.
    await this.room.tick(2);
  }

  async check(peer: Sculptor): Promise<void> {
    await this.room.drain();
    demand(this.room.strays().length === 0, 'The replica differs from the server.');
    demand(this.room.authority.stats.edits === this.times.length, 'Some dabs were refused.');
    demand(hashWords(this.hits) === hashWords(peer.hits), 'The worlds were dabbed in different places.');
  }

  private async meshed(): Promise<void> {
    while (!this.queue.settled) await Promise.resolve();
  }
}

function mediansOf({ times }: Sculptor): number[] {
  return [0, 1].map((part) => median(times.slice(WARM_UP).map((each) => each[part])));
}

export async function benchDab(): Promise<void> {
  const source = generateWorld({ terrain: 'valley', size: SIZES[0] });
  const sculptors: Sculptor[] = [];
  for (const size of SIZES) sculptors.push(await Sculptor.join(repeat(source, size)));
  for (let number = 0; number < WARM_UP + DABS; number++)
    for (const each of sculptors) await each.dab(number);
  for (const each of sculptors) await each.check(sculptors[0]);

  const peer = mediansOf(sculptors[0]);
  printTable('A dab, from edit to new mesh', [
    [
      'World',
      'To the prediction, ms',
      'Against 128³',
      'To the confirmation, ms',
      'Against 128³',
      `At most ${AIM}×`,
    ],
    ...sculptors
      .map(mediansOf)
      .map((medians, i) => [
        SIZES[i].join('×'),
        ...medians.flatMap((ms, part) => [figure(ms), `${figure(ms / peer[part])}×`]),
        medians.every((ms, part) => ms <= AIM * peer[part]) ? 'Met' : 'MISSED',
      ]),
  ]);
}

/** The stamps that every shelf has. The trees and houses are those of the generated worlds. */
import { sculpt } from '@spillway/shared/edits/command';
import type { Shape } from '@spillway/shared/edits/shapes/shapes';
import { COLORS, plantTree } from '@spillway/shared/terrain/generators/features';
import { buildChapel, buildTimberHouse, useTimber } from '@spillway/shared/terrain/generators/village';
import type { Column, VoxelBuilder } from '@spillway/shared/terrain/world-builder';
import type { GroundKind } from '@spillway/shared/voxels/ground-kinds';
import { cutModel, type Model, trimModel } from '@spillway/shared/voxels/model';
import { Palette } from '@spillway/shared/voxels/palette';
import { Draft, Voxels } from '@spillway/shared/voxels/voxels';
import { Grid } from '@spillway/shared/world/grid';

export interface Stamp {
  name: string;
  model: Model;
  /** How many layers go under the ground, so that the stamp also stands on a slope. */
  footing: number;
}

/** A stamp is built round this cell, which is the first over the ground. */
const [X, Y, Z] = [16, 4, 16];
const SIDE = 32;

/** Lets the generators' builders work on a model. */
class ModelBuilder implements VoxelBuilder {
  readonly draft = new Draft(new Voxels(new Grid([SIDE, SIDE, SIDE])));
  readonly palette = new Palette();
  private readonly kinds = new Map<string, GroundKind>();

  useKind(kind: GroundKind, ...colors: string[]): void {
    for (const color of colors) this.kinds.set(color, kind);
  }

  add(shape: Shape, color?: string): void {
    sculpt(
      this.draft,
      this.palette,
      color ? { tool: 'add', shape, color, kind: this.kinds.get(color) } : { tool: 'remove', shape },
    );
  }

  fillRun(x: number, z: number, from: number, to: number, color?: string): void {
    this.fillBlock([x, z], [x, z], from, to, color);
  }

  fillBlock([west, north]: Column, [east, south]: Column, from: number, to: number, color?: string): void {
    if (from < to)
      this.add(
        {
          box: [
            [west, from, north],
            [east, to - 1, south],
          ],
        },
        color,
      );
  }
}

/** The height of a stone bridge's road. The arch, the pier and the steps all meet at it. */
const ROAD = 6;

/** A length of stone bridge, five wide, with parapets. */
function buildRoad(builder: ModelBuilder, west: number, east: number, road = ROAD): void {
  builder.fillBlock([west, Z - 2], [east, Z + 2], Y - 2, Y + road + 1, COLORS.stone);
  builder.fillBlock([west, Z - 1], [east, Z + 1], Y + road, Y + road + 1);
}

const house = (halfLength: number, halfWidth: number, style: number) => (builder: ModelBuilder) =>
  buildTimberHouse(builder, { at: [X, Y, Z], ridge: 'x', halfLength, halfWidth }, style);

const BUILDERS: Record<string, (builder: ModelBuilder) => void> = {
  Oak: (builder) => plantTree(builder, [X, Y, Z], 'oak', 8),
  Fir: (builder) => plantTree(builder, [X, Y, Z], 'fir', 8),
  Cottage: house(3, 2, 0),
  Hut: house(2, 2, 1),
  Barn: house(5, 3, 2),
  Chapel: (builder) => buildChapel(builder, { at: [X, Y, Z], ridge: 'x', halfLength: 4, halfWidth: 2 }),
  Arch(builder) {
    buildRoad(builder, X - 5, X + 5);
    builder.add({ cylinder: [X, Y, Z - 2], radius: 4.45, height: 5, axis: 'z' });
    builder.fillBlock([X - 4, Z - 2], [X + 4, Z + 2], 0, Y);
  },
  Pier: (builder) => buildRoad(builder, X - 1, X + 1),
  Steps(builder) {
    for (let step = 1; step <= ROAD; step++) buildRoad(builder, X + step, X + step, step);
  },
  Footbridge(builder) {
    for (let along = -6; along <= 6; along++) {
      const deck = Y + Math.min(2, 6 - Math.abs(along));
      builder.fillBlock([X + along, Z - 2], [X + along, Z + 2], deck - 1, deck + 1, COLORS.wood);
      for (const z of [Z - 2, Z + 2])
        builder.fillRun(X + along, z, deck + 1 + (along & 1), deck + 3, COLORS.wood);
    }
  },
};

export function readyMadeStamps(): Stamp[] {
  return Object.entries(BUILDERS).map(([name, build]) => {
    const builder = new ModelBuilder();
    useTimber(builder);
    builder.useKind('paving', COLORS.stone, COLORS.concrete);
    build(builder);
    const whole = cutModel(builder.draft, builder.palette, [
      [0, 0, 0],
      [SIDE - 1, SIDE - 1, SIDE - 1],
    ]);
    const { model, corner } = trimModel(whole);
    return { name, model, footing: Y - corner[1] };
  });
}

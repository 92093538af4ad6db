/** What the commands that act in a shape have in common: those that add, paint or remove voxels, and those of water. */
import { LIMITS } from '../../limits';
import { groundKindOf, hexFromRgb, materialOf } from '../../voxels/palette';
import { type Grid, TILE_COLUMNS } from '../../world/grid';
import { COLUMN_COST, type CommandSpec, type Slicing, type WireFormat } from '../command-spec';
import { extentOf, tilesUnder } from '../shapes/footprint';
import { mirroredShape } from '../shapes/mirror';
import { packShape, SHAPE_KINDS, unpackShape } from '../shapes/packed-shape';
import { boundsOf, type Shape } from '../shapes/shapes';
import { cutIntoSlices, SLICE_COST, type Sliceable } from '../slices';
import { entryFor, type Paint } from './paint';

export interface ShapeCommand extends Sliceable, Partial<Paint> {
  tool: string;
  shape: Shape;
}

export function costOfShape(grid: Grid, shape: Shape): number {
  const { columns, layers } = extentOf(grid, shape);
  return columns * Math.max(layers, COLUMN_COST);
}

/** Gives such a command's table entry, all but its steps. A command that `isColored` needs a colour, and sends it. */
export function shapeCommand<Command extends ShapeCommand>(
  tool: Command['tool'],
  {
    firstCode,
    isColored,
    ...slicing
  }: { firstCode: number; isColored: boolean } & Pick<
    Slicing<Command, Command>,
    'roofsPerSpot' | 'holdsWater'
  >,
): Omit<CommandSpec<Command>, 'apply'> {
  const isLarge = ({ grid }: { grid: Grid }, { shape }: Command): boolean =>
    costOfShape(grid, shape) > LIMITS.voxelsAtOnce;
  return {
    // A script that loops over tools may pass its colour to all of them.
    schema: ({ shape, color, material, groundKind }) =>
      ({ shape, color: isColored ? color : color.optional(), material, kind: groundKind }) as ReturnType<
        NonNullable<CommandSpec<Command>['schema']>
      >,
    right: 'edit',
    bounds: ({ shape }) => shape,
    cost: ({ grid }, { shape, slice }) => (slice ? SLICE_COST : costOfShape(grid, shape)),
    wire: wireFormat(tool, firstCode, isColored),
    mirror(command, axis, size) {
      const shape = mirroredShape(command.shape, axis, size);
      const before =
        'box' in command.shape ? { ...command.shape, box: boundsOf(command.shape) } : command.shape;
      return JSON.stringify(shape) === JSON.stringify(before) ? null : { ...command, shape };
    },
    slicing: {
      ...slicing,
      applies: (world, command) => !command.slice && isLarge(world, command),
      slice({ grid }, command) {
        const costPerColumn = Math.max(extentOf(grid, command.shape).layers, COLUMN_COST);
        return cutIntoSlices(command, tilesUnder(grid, command.shape), TILE_COLUMNS * costPerColumn);
      },
    },
  };
}

/**
 * A dab's array holds the code for its tool and kind of shape, its palette entry if it has one, and its shape's
 * numbers.
 */
function wireFormat<Command extends ShapeCommand>(
  tool: Command['tool'],
  firstCode: number,
  isColored: boolean,
): WireFormat<Command> {
  return {
    codes: SHAPE_KINDS.map((kind) => firstCode + kind),
    pack(command) {
      if (command.slice) return null;
      const [kind, ...numbers] = packShape(command.shape);
      return [firstCode + kind, ...(isColored ? [entryFor(command as Paint)] : []), ...numbers];
    },
    unpack(code, numbers) {
      const shape = unpackShape(code - firstCode, isColored ? numbers.slice(1) : numbers);
      if (!isColored) return { tool, shape } as Command;
      const [material, kind] = [materialOf(numbers[0]), groundKindOf(numbers[0])];
      const color = hexFromRgb(numbers[0] & 0xffffff);
      return {
        tool,
        shape,
        color,
        ...(material !== 'matte' && { material }),
        ...(kind !== 'plain' && { kind }),
      } as Command;
    },
  };
}

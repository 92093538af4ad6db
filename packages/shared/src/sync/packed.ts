/** Dabs and cursors as short arrays of integers. Unpacking makes no check: a schema comes next. */
import { type Command, entryFor, isTerrainEdit, TERRAIN_TOOLS } from '../edits/command';
import { reachOf, type Shape } from '../edits/shapes';
import type { Vec3 } from '../vector';
import { hexFromRgb, materialOf, rgbFromHex } from '../voxels/palette';
import type { Cursor, PackedCommand, PackedCursor } from './protocol';

const BRUSHES = ['add', 'paint', 'remove', 'pour', 'drain', 'flood'] as const;
const Kind = { Sphere: 0, Box: 1, Cylinder: 2, Line: 3 } as const;
const KINDS = 4;
const FIRST_TERRAIN = BRUSHES.length * KINDS;

/** Its kind, and then its numbers. A radius goes as its reach, which is all that the rules read of it. */
function packShape(shape: Shape): number[] {
  if ('box' in shape) return [Kind.Box, ...shape.box.flat()];
  const reach = reachOf(shape.radius);
  if ('sphere' in shape) return [Kind.Sphere, ...shape.sphere, reach];
  return 'line' in shape
    ? [Kind.Line, ...shape.line.flat(), reach]
    : [Kind.Cylinder, ...shape.cylinder, reach, shape.height];
}

function unpackShape(kind: number, numbers: number[]): Shape {
  const cell = (at: number): Vec3 => [numbers[at], numbers[at + 1], numbers[at + 2]];
  if (kind === Kind.Box) return { box: [cell(0), cell(3)] };
  if (kind === Kind.Line) return { line: [cell(0), cell(3)], radius: Math.sqrt(numbers[6]) };
  const radius = Math.sqrt(numbers[3]);
  return kind === Kind.Cylinder
    ? { cylinder: cell(0), radius, height: numbers[4] }
    : { sphere: cell(0), radius };
}

export function packCommand(command: Command): PackedCommand {
  if (isTerrainEdit(command)) {
    const { tool, at, radius, amount, color } = command;
    const code = FIRST_TERRAIN + TERRAIN_TOOLS.indexOf(tool);
    return [code, ...at, reachOf(radius), amount, ...(color ? [rgbFromHex(color)] : [])];
  }
  if (!('shape' in command) || command.slice) return command;
  const [kind, ...numbers] = packShape(command.shape);
  const entry = command.tool === 'add' || command.tool === 'paint' ? [entryFor(command)] : [];
  return [BRUSHES.indexOf(command.tool) * KINDS + kind, ...entry, ...numbers];
}

export function unpackCommand(packed: PackedCommand): Command {
  if (!Array.isArray(packed)) return packed;
  const [code, ...numbers] = packed;
  if (code >= FIRST_TERRAIN) {
    const [x, y, z, reach, amount, ...rgb] = numbers;
    const tool = TERRAIN_TOOLS[code - FIRST_TERRAIN];
    const color = rgb.length > 0 && { color: hexFromRgb(rgb[0]) };
    return { tool, at: [x, y, z], radius: Math.sqrt(reach), amount, ...color };
  }
  const tool = BRUSHES[Math.floor(code / KINDS)];
  if (tool !== 'add' && tool !== 'paint') return { tool, shape: unpackShape(code % KINDS, numbers) };
  const [entry, ...rest] = numbers;
  const material = materialOf(entry);
  return {
    tool,
    shape: unpackShape(code % KINDS, rest),
    color: hexFromRgb(entry & 0xffffff),
    ...(material !== 'matte' && { material }),
  };
}

export function packCursor(cursor: Cursor): PackedCursor {
  if (!cursor) return null;
  const [kind, ...numbers] = packShape(cursor.shape);
  return [kind, cursor.color, ...numbers];
}

export function unpackCursor(packed: PackedCursor): Cursor {
  return packed && { shape: unpackShape(packed[0], packed.slice(2)), color: packed[1] };
}

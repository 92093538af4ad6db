import type { Axis, Vec3 } from '../vector';
import { type Command, isTerrainEdit } from './command';
import { boundsOf, enclose, type Shape } from './shapes';

/** A command's image in the plane through the world's middle. Null if it has none, or is its own. */
export function mirrored(command: Command, axis: Axis, size: Vec3): Command | null {
  if ('shape' in command) {
    const shape = mirroredShape(command.shape, axis, size);
    const before = 'box' in command.shape ? { box: boundsOf(command.shape) } : command.shape;
    return JSON.stringify(shape) === JSON.stringify(before) ? null : { ...command, shape };
  }
  // The ground and the rain have an up.
  const applies =
    command.tool === 'fill' || (axis !== 1 && (command.tool === 'rain' || isTerrainEdit(command)));
  if (!applies || !('at' in command)) return null;
  const at = reflect(command.at, axis, size);
  return at[axis] === command.at[axis] ? null : { ...command, at };
}

export function mirroredShape(shape: Shape, axis: Axis, size: Vec3): Shape {
  const image = (cell: Vec3): Vec3 => reflect(cell, axis, size);
  if ('box' in shape) return { box: enclose(shape.box.map(image)) };
  if ('sphere' in shape) return { ...shape, sphere: image(shape.sphere) };
  if ('line' in shape) return { ...shape, line: [image(shape.line[0]), image(shape.line[1])] };
  const [x, y, z] = shape.cylinder;
  return { ...shape, cylinder: image([x, axis === 1 ? y + shape.height - 1 : y, z]) };
}

function reflect(cell: Vec3, axis: Axis, size: Vec3): Vec3 {
  const [x, y, z] = cell.map((value, i) => (i === axis ? size[i] - 1 - value : value));
  return [x, y, z];
}

/** Reflections in the plane through the middle of a `size`: the world's, or another for a mirror that was moved. */
import type { Axis, Vec3 } from '../../vector';
import { axisOf, enclose, type Shape } from './shapes';

export function mirroredShape(shape: Shape, axis: Axis, size: Vec3): Shape {
  const image = (cell: Vec3): Vec3 => reflect(cell, axis, size);
  if ('box' in shape) return { ...shape, box: enclose(shape.box.map(image)) };
  if ('sphere' in shape) return { ...shape, sphere: image(shape.sphere) };
  if ('line' in shape) return { ...shape, line: [image(shape.line[0]), image(shape.line[1])] };
  // The far end of a cylinder becomes its near end.
  const [x, y, z] = shape.cylinder.map((value, i) =>
    i === axis && i === axisOf(shape) ? value + shape.height - 1 : value,
  );
  return { ...shape, cylinder: image([x, y, z]) };
}

/** The image of a command that acts at one cell. Null if it is its own. */
export function mirroredAt<Command extends { at: Vec3 }>(
  command: Command,
  axis: Axis,
  size: Vec3,
): Command | null {
  const at = reflect(command.at, axis, size);
  return at[axis] === command.at[axis] ? null : { ...command, at };
}

/** The image of a command that has an up, such as rain. Such a command has no image across the middle layer. */
export function mirroredUpright<Command extends { at: Vec3 }>(
  command: Command,
  axis: Axis,
  size: Vec3,
): Command | null {
  return axis === 1 ? null : mirroredAt(command, axis, size);
}

function reflect(cell: Vec3, axis: Axis, size: Vec3): Vec3 {
  const [x, y, z] = cell.map((value, i) => (i === axis ? size[i] - 1 - value : value));
  return [x, y, z];
}

/** Shapes as short arrays of integers. */
import type { Vec3 } from '../../vector';
import { reachOf, type Shape } from './shapes';

const Kind = { Sphere: 0, Box: 1, Cylinder: 2, Line: 3 } as const;
export const SHAPE_KINDS = Object.values(Kind);

/** Gives the kind of shape, and then its numbers. A radius goes as its reach, which is all that the rules read of it. */
export function packShape(shape: Shape): number[] {
  if ('box' in shape) return [Kind.Box, ...shape.box.flat()];
  const reach = reachOf(shape.radius);
  if ('sphere' in shape) return [Kind.Sphere, ...shape.sphere, reach];
  return 'line' in shape
    ? [Kind.Line, ...shape.line.flat(), reach]
    : [Kind.Cylinder, ...shape.cylinder, reach, shape.height];
}

export function unpackShape(kind: number, numbers: number[]): Shape {
  const cell = (at: number): Vec3 => [numbers[at], numbers[at + 1], numbers[at + 2]];
  if (kind === Kind.Box) return { box: [cell(0), cell(3)] };
  if (kind === Kind.Line) return { line: [cell(0), cell(3)], radius: Math.sqrt(numbers[6]) };
  const radius = Math.sqrt(numbers[3]);
  return kind === Kind.Cylinder
    ? { cylinder: cell(0), radius, height: numbers[4] }
    : { sphere: cell(0), radius };
}

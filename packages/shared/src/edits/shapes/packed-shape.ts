/** Shapes as short arrays of integers. */
import type { Vec3 } from '../../vector';
import { axisOf, isHollow, reachOf, type Shape } from './shapes';

const Kind = { Sphere: 0, Box: 1, Cylinder: 2, Line: 3 } as const;
export const SHAPE_KINDS = Object.values(Kind);

/**
 * Gives the kind of shape, and then its numbers. A radius goes as its reach, which is all that the rules read of it. A
 * shape that is hollow or lies down ends with its style: 1 for hollow, plus 2 for the x axis or 4 for the z axis.
 */
export function packShape(shape: Shape): number[] {
  const style = Number(isHollow(shape)) + 2 * [1, 0, 2][axisOf(shape)];
  const last = style > 0 ? [style] : [];
  if ('box' in shape) return [Kind.Box, ...shape.box.flat(), ...last];
  const reach = reachOf(shape.radius);
  if ('sphere' in shape) return [Kind.Sphere, ...shape.sphere, reach, ...last];
  return 'line' in shape
    ? [Kind.Line, ...shape.line.flat(), reach]
    : [Kind.Cylinder, ...shape.cylinder, reach, shape.height, ...last];
}

export function unpackShape(kind: number, numbers: number[]): Shape {
  const cell = (at: number): Vec3 => [numbers[at], numbers[at + 1], numbers[at + 2]];
  const hollow = (at: number) => (numbers[at] & 1 ? { hollow: true } : {});
  const axis = (at: number) =>
    numbers[at] >> 1 ? ({ axis: numbers[at] >> 1 === 1 ? 'x' : 'z' } as const) : {};
  if (kind === Kind.Box) return { box: [cell(0), cell(3)], ...hollow(6), ...axis(6) };
  if (kind === Kind.Line) return { line: [cell(0), cell(3)], radius: Math.sqrt(numbers[6]) };
  const radius = Math.sqrt(numbers[3]);
  return kind === Kind.Cylinder
    ? { cylinder: cell(0), radius, height: numbers[4], ...hollow(5), ...axis(5) }
    : { sphere: cell(0), radius, ...hollow(4) };
}

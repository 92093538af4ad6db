/**
 * Sines and arctangents computed with + − × ÷ √ alone. The functions of `Math` differ between engines in
 * their last bits.
 */
import type { Vec3 } from './vector';

export const DEGREE = Math.PI / 180;

export function sine(angle: number): number {
  const x = angle - 2 * Math.PI * Math.round(angle / (2 * Math.PI));
  let sum = 0;
  for (let n = 1, term = x; n < 40 && sum + term !== sum; term *= (-x * x) / (++n * ++n)) sum += term;
  return sum;
}

export function cosine(angle: number): number {
  return sine(Math.PI / 2 - angle);
}

/** The angle of the point (x, y), from −π to π. */
export function angleOf(y: number, x: number): number {
  if (x < 0) return (y < 0 ? -Math.PI : Math.PI) - angleOf(y, -x);
  if (y === 0) return 0;
  // Halving the angle twice makes it small enough for a short series.
  const half = y / (x + Math.sqrt(x * x + y * y));
  const t = half / (1 + Math.sqrt(1 + half * half));
  let sum = 0;
  for (let n = 1, power = t; n < 60 && sum + power !== sum; n += 2, power *= -t * t) sum += power / n;
  return 4 * sum;
}

/**
 * Returns the unit vector at a latitude and longitude in degrees. North is +y, longitude 0 is +z, and 90°
 * east is +x.
 */
export function rayToward(latitude: number, longitude: number): Vec3 {
  const horizontal = cosine(latitude * DEGREE);
  return [
    horizontal * sine(longitude * DEGREE),
    sine(latitude * DEGREE),
    horizontal * cosine(longitude * DEGREE),
  ];
}

export function coordinatesOf([x, y, z]: Vec3): [latitude: number, longitude: number] {
  return [angleOf(y, Math.sqrt(x * x + z * z)) / DEGREE, angleOf(x, z) / DEGREE];
}

import { describe, expect, it } from 'vitest';
import {
  conjugateDepth,
  criticalDepth,
  froudeNumber,
  normalDepth,
  ritter,
  stoker,
  stokerBore,
  subcriticalDepth,
  supercriticalDepth,
  velocityHead,
  weirDischarge,
  weirHead,
} from './theory';

const G = 9.81;

describe('steady flow', () => {
  it('is critical at the critical depth', () => {
    const depth = criticalDepth(3, G);
    expect(froudeNumber(depth, 3 / depth, G)).toBeCloseTo(1, 12);
  });

  it('passes 1.705 H^1.5 over a broad weir', () => {
    expect(weirDischarge(4, G)).toBeCloseTo(1.705 * 8, 2);
    expect(weirHead(1.705 * 8, G)).toBeCloseTo(4, 3);
  });

  it('keeps its momentum through a jump, in both directions', () => {
    const force = (depth: number) => 2 ** 2 / depth + (G * depth ** 2) / 2;
    const after = conjugateDepth(0.3, 2, G);
    expect(after).toBeGreaterThan(criticalDepth(2, G));
    expect(force(after)).toBeCloseTo(force(0.3), 10);
    expect(conjugateDepth(after, 2, G)).toBeCloseTo(0.3, 10);
  });

  it('has two depths for one energy, one on each side of the critical depth', () => {
    const depths = [supercriticalDepth(2, 3, G), subcriticalDepth(2, 3, G)];
    for (const depth of depths) expect(depth + velocityHead(2 / depth, G)).toBeCloseTo(3, 10);
    expect(depths.map((depth) => depth > criticalDepth(2, G))).toEqual([false, true]);
  });

  it("runs at Manning's speed at the normal depth", () => {
    const depth = normalDepth(2, 0.01, 0.03);
    expect(2 / depth).toBeCloseTo((depth ** (2 / 3) * 0.1) / 0.03, 10);
  });
});

describe('a dam break', () => {
  it('is critical at the dam, at four ninths of the depth', () => {
    const { depth, velocity } = ritter(0, 2, 9, G);
    expect(depth).toBeCloseTo(4, 12);
    expect(froudeNumber(depth, velocity, G)).toBeCloseTo(1, 12);
  });

  it.each([0, 0.4, 2])('keeps its volume with %f of tailwater', (tailwater) => {
    let volume = 0;
    for (let x = -49.99; x < 50; x += 0.02) volume += 0.02 * stoker(x, 3, 4, tailwater, G).depth;
    expect(volume).toBeCloseTo(50 * (4 + tailwater), 1);
  });

  it('keeps volume and momentum across the bore', () => {
    const { depth, velocity, speed } = stokerBore(4, 1, G);
    expect(depth * (speed - velocity)).toBeCloseTo(speed, 10);
    expect(conjugateDepth(1, speed, G)).toBeCloseTo(depth, 10);
  });
});

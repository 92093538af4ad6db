/** Turns a script's arguments into commands. */
import type { Command } from '@spillway/shared/edits/command';
import { parseCommand } from '@spillway/shared/edits/command-schema';
import { parse } from '@spillway/shared/parse';
import { ONE } from '@spillway/shared/water/units';
import * as z from 'zod';
import type { Settings } from './types';

const angle = z.number().min(-0.5).max(0.5);
const withTilt = z.looseObject({ tilt: z.tuple([angle, angle]).optional() });

/** The tangent differs between engines in its last digit, so it is taken here, once, and travels as an integer. */
export function configureCommand(changes: Partial<Settings>): Command {
  const { tilt, ...settings } = parse(withTilt, changes, 'settings');
  const slope = tilt && { slope: tilt.map((radians) => Math.round(Math.tan(radians) * ONE) + 0) };
  return parseCommand({ tool: 'configure', settings: { ...settings, ...slope } });
}

export function stepCount(count: number): number {
  return parse(z.int().min(0), count, 'number of steps');
}

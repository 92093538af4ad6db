import { applyCommand } from '../../edits/apply';
import { parseCommand } from '../../edits/command-schema';
import { assignKinds } from '../../terrain/generators/features';
import { WorldBuilder } from '../../terrain/world-builder';
import type { Simulation } from '../../world/world';
import { aqueduct } from './aqueduct';
import { CHALLENGE_CATALOG, type ChallengeName } from './catalog';
import type { Level } from './level';
import { locks } from './locks';
import { power } from './power';
import { sandcastle } from './sandcastle';
import { spillway } from './spillway';
import { village } from './village';

const LEVELS: Record<ChallengeName, Level> = {
  village,
  power,
  sandcastle,
  aqueduct,
  spillway,
  locks,
};

export function generateChallenge(challenge: ChallengeName, name?: string): Simulation {
  const [level, { title }] = [LEVELS[challenge], CHALLENGE_CATALOG[challenge]];
  const origin = { generator: challenge, version: level.version, seed: 0 };
  const builder = new WorldBuilder({ name: name ?? title, origin, size: level.size, scale: null });
  const world = assignKinds(level.generate(builder));
  applyCommand(world, parseCommand({ tool: 'setChallenge', rules: { title, ...level.rules } }));
  return world;
}

/** The challenge of a .spillway file. Its start, and after Release its building, are whole files inside the file. */
import type { Challenge } from '../../challenges/challenge';
import { takeScene } from '../../challenges/scenes';
import { applyCommand } from '../../edits/apply';
import { Refusal } from '../../refusal';
import { openImage } from '../../world/image';
import { RULES_VERSION } from '../../water/units';
import type { Simulation } from '../../world/world';
import { damagedWorld } from './header';

/** Opens the scenes of a world's challenge, in the order that a file holds them. */
export function sceneWorlds({ scenes, spec }: Simulation): Simulation[] {
  return [scenes?.start, scenes?.built].flatMap((scene) =>
    scene
      ? openImage({ ...scene, header: { ...scene.header, charter: spec }, rules: RULES_VERSION }).world
      : [],
  );
}

/** Gives a world its challenge, after checking the rules and pricing the building as if an owner had just set them. */
export function resumeChallenge(
  world: Simulation,
  stored: Challenge,
  [start, built = world]: Simulation[],
): void {
  const scenes = { start: takeScene(start), ...(built !== world && { built: takeScene(built) }) };
  built.scenes = scenes;
  try {
    applyCommand(built, { tool: 'setChallenge', rules: stored.rules });
  } catch (error) {
    throw error instanceof Refusal
      ? new Refusal(`Bad challenge in this .spillway file. ${error.message}`)
      : error;
  }
  const { startTick, spent, scores } = built.challenge as Challenge;
  if (stored.startTick !== startTick || built.tick !== startTick || world.tick < startTick)
    throw damagedWorld('its challenge has the wrong time');
  const lengthsOf = (lists: number[][]): string => lists.map(({ length }) => length).join();
  if (lengthsOf(stored.scores) !== lengthsOf(scores)) throw damagedWorld('its scores do not fit its goals');
  world.scenes = scenes;
  world.challenge = { ...stored, spent };
}

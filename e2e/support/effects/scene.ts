/** A small world in which the effects of high quality can all be seen. Each group of checks builds its own part. */
import { box } from '../harness';

export const EFFECTS_WORLD = { size: [96, 32, 32], terrain: 'empty' };
export const WHITE = '#e8e8e8';

export const add = (low, high, color, material = 'matte') => ({
  tool: 'add',
  shape: box(low, high),
  color,
  material,
});

/** Returns a function that switches an effect in a tab. */
export const switchOf = (tab, effect: string) => (isOn: boolean) =>
  tab.ask(({ stage }, effect, isOn) => stage.graphics.effects.set(effect, isOn), effect, isOn);

/** Stops the ripples, so that two pictures differ only by the effect that was switched, or lets them go on. */
export const freezeRipples = ({ view }, isFrozen) => {
  const { seconds } = view.sceneNodes.surface;
  const frozen = { get: () => 10, set: () => undefined };
  Object.defineProperty(seconds, 'value', isFrozen ? frozen : { value: 0, writable: true });
};

import { render } from 'preact';
import { Game } from './session/game';
import { App } from './ui/app';

export function showWorld(stage: HTMLElement, ui: HTMLElement, secret: string): void {
  const game = new Game(stage, secret);
  ui.replaceChildren();
  render(<App game={game} />, ui);
  void game.start();

  // Browser tests and benchmarks reach into the page through this. It is not a public interface.
  Object.assign(globalThis, { [Symbol.for('spillway.game')]: game });
}

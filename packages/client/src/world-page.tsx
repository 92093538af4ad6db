import { render } from 'preact';
import { Game } from './session/game';
import { App } from './ui/app';

export function showWorld(stage: HTMLElement, ui: HTMLElement, secret: string): void {
  const game = new Game(stage, secret);
  ui.replaceChildren();
  render(<App game={game} />, ui);
  void game.start();

  // The browser tests look inside through this. It is no public interface.
  Object.assign(globalThis, { [Symbol.for('spillway.game')]: game });
}

import { render } from 'preact';
import { Game } from './app/game';
import { App } from './ui/app';

const [stage, ui] = ['stage', 'ui'].map((id) => document.getElementById(id) as HTMLElement);
const game = new Game(stage, location.href);
ui.replaceChildren();
render(<App game={game} />, ui);
void game.start();

// The secret is the fragment, so following the link of another world loads no new page by itself.
addEventListener('hashchange', () => location.reload());

// The browser tests look inside through this. It is no public interface.
Object.assign(globalThis, { [Symbol.for('spillway.game')]: game });

import type { JSX } from 'preact';
import type { Game } from '../app/game';
import { Hint } from './hint';
import { Notices } from './notices';
import { NameTags, People } from './people';
import { Toolbar } from './toolbar';

export function App({ game }: { game: Game }): JSX.Element {
  const { failure, charter, loading } = game.status;
  if (failure.value) {
    return (
      <div class="curtain" role="alert">
        <h1>Spillway cannot open this world</h1>
        <p>{failure.value}</p>
        <button class="primary" onClick={() => location.reload()}>
          Try again
        </button>
      </div>
    );
  }
  if (!charter.value) return <p class="curtain">Joining the world…</p>;
  return (
    <>
      <NameTags game={game} />
      <header class="top">
        <div class="stack">
          <h1 class="panel title">{charter.value.name}</h1>
          {loading.value === null && <Hint game={game} />}
        </div>
        <People game={game} />
      </header>
      <Notices status={game.status} />
      <Toolbar brush={game.brush} />
    </>
  );
}

import { useSignal } from '@preact/signals';
import { CATALOG, TERRAIN_NAMES, type TerrainName } from '@spillway/shared/terrain/catalog';
import type { JSX } from 'preact';
import type { Game } from '../app/game';
import { requestWorld } from '../app/requests';

const PICTURES = import.meta.glob<string>('./pictures/*.jpg', {
  eager: true,
  import: 'default',
  query: '?no-inline',
});

export function WorldsPanel({ game }: { game: Game }): JSX.Element {
  const making = useSignal<TerrainName | null>(null);
  const start = async (terrain: TerrainName): Promise<void> => {
    making.value = terrain;
    try {
      location.hash = await requestWorld(game.link, terrain);
    } catch (error) {
      game.status.notify((error as Error).message);
      making.value = null;
    }
  };
  return (
    <>
      <h2>Start a new world</h2>
      <p class="quiet">It gets a link of its own. This one stays as it is, and Back returns to it.</p>
      <div class="gallery">
        {TERRAIN_NAMES.map((name) => (
          <button
            key={name}
            disabled={making.value !== null}
            title={CATALOG[name].blurb}
            onClick={() => void start(name)}
          >
            <img src={PICTURES[`./pictures/${name}.jpg`]} alt="" width={480} height={300} />
            {making.value === name ? 'Making it…' : CATALOG[name].title}
          </button>
        ))}
      </div>
    </>
  );
}

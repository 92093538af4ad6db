import { useSignal } from '@preact/signals';
import { CHALLENGE_NAMES } from '@spillway/shared/challenges/levels/catalog';
import type { TileSource } from '@spillway/shared/terrain/fetch/tile-source';
import { CATALOG, type CatalogEntry, TERRAIN_NAMES } from '@spillway/shared/terrain/generators/catalog';
import { FileUp, MapPin } from 'lucide-preact';
import type { JSX } from 'preact';
import { api } from '../session/requests';
import { startWorld } from '../session/worlds';
import { PlaceDialog } from '../ui/import/place-dialog';
import { useAsyncAction } from '../ui/widgets/async-action';
import { useFileChooser } from '../ui/widgets/file-chooser';
import { ChallengeTile, type Starter, TerrainTile, Tile } from './tiles';

/** Free play and challenges both have a place in the first row. */
const WORLDS_BEFORE_CHALLENGES = 2;

/** Scrolls to the gallery. A link to #gallery cannot do this, because the fragment is read as a world's secret. */
export function goToGallery(): void {
  const gallery = document.getElementById('gallery');
  gallery?.focus();
  gallery?.scrollIntoView();
}

export function Gallery({ onFile }: { onFile: (file: File | null) => void }): JSX.Element {
  const asyncAction = useAsyncAction();
  const chosen = useSignal<string | null>(null);
  const chooser = useFileChooser(onFile);
  const tileSource = useSignal<TileSource | null>(null);
  const lookUp = useAsyncAction();
  const choosePlace = (): void =>
    lookUp.run(async () => {
      tileSource.value = (await api.server('Asking for the source of heights')).tiles;
      if (!tileSource.value)
        throw new Error('The host of this server has turned fetching off. Import a heightmap from a file.');
    });
  const starter: Starter = {
    making: asyncAction.isBusy ? chosen.value : null,
    start: (name, request) => asyncAction.run(() => ((chosen.value = name), startWorld(request))),
  };
  const terrainsTo = (purpose: CatalogEntry['purpose']): JSX.Element[] =>
    TERRAIN_NAMES.filter((name) => CATALOG[name].purpose === purpose).map((terrain) => (
      <TerrainTile key={terrain} {...{ terrain, starter }} />
    ));
  const freePlay = terrainsTo('play');
  return (
    <section id="gallery" tabIndex={-1} aria-label="Start a new world" aria-busy={asyncAction.isBusy}>
      {asyncAction.problem}
      <h2>Play</h2>
      <p class="quiet">
        New here? Begin with the valley. A tile with stars is a challenge: build on a budget, then release the
        water.
      </p>
      <div class="tile-grid">
        {freePlay.slice(0, WORLDS_BEFORE_CHALLENGES)}
        {CHALLENGE_NAMES.map((challenge) => (
          <ChallengeTile key={challenge} {...{ challenge, starter }} />
        ))}
        {freePlay.slice(WORLDS_BEFORE_CHALLENGES)}
      </div>
      <h2>Learn</h2>
      <p class="quiet">Experiments with readings, for a lesson or for curiosity.</p>
      {lookUp.problem}
      <div class="tile-grid">
        {terrainsTo('learn')}
        <Tile
          title="A real place…"
          blurb="Paste coordinates or a map’s link, and rain on your own valley."
          icon={MapPin}
          onClick={choosePlace}
        />
      </div>
      <h2>Build</h2>
      <p class="quiet">Make a world of your own. Its owner can turn it into a challenge.</p>
      <div class="tile-grid">
        {terrainsTo('build')}
        <Tile
          title="From a file…"
          blurb="A heightmap, a .vox model or a .spillway world."
          icon={FileUp}
          onClick={chooser.open}
        />
      </div>
      {chooser.input}
      {tileSource.value && (
        <PlaceDialog source={tileSource.value} onClose={() => (tileSource.value = null)} />
      )}
    </section>
  );
}

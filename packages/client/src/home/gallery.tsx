import { useSignal } from '@preact/signals';
import { CATALOG, TERRAIN_NAMES, type TerrainName } from '@spillway/shared/terrain/generators/catalog';
import type { TileSource } from '@spillway/shared/terrain/fetch/tile-source';
import { FileUp, MapPin } from 'lucide-preact';
import type { JSX } from 'preact';
import { api } from '../session/requests';
import { startWorld } from '../session/worlds';
import { PlaceDialog } from '../ui/import/place-dialog';
import { useAsyncAction } from '../ui/widgets/async-action';
import { useFileChooser } from '../ui/widgets/file-chooser';

const PICTURES = import.meta.glob<string>('../ui/pictures/*.jpg', {
  eager: true,
  import: 'default',
  query: '?no-inline',
});

export function pictureOf(terrain = ''): string | undefined {
  return PICTURES[`../ui/pictures/${terrain}.jpg`];
}

/** Scrolls to the gallery. A link to #gallery cannot do this, because the fragment is read as a world's secret. */
export function goToGallery(): void {
  const gallery = document.getElementById('gallery');
  gallery?.focus();
  gallery?.scrollIntoView();
}

export function Gallery({ onFile }: { onFile: (file: File | null) => void }): JSX.Element {
  const asyncAction = useAsyncAction();
  const chosen = useSignal<TerrainName | null>(null);
  const chooser = useFileChooser(onFile);
  const tileSource = useSignal<TileSource | null>(null);
  const lookUp = useAsyncAction();
  const choosePlace = (): void =>
    lookUp.run(async () => {
      tileSource.value = (await api.server('Asking for the source of heights')).tiles;
      if (!tileSource.value)
        throw new Error('The host of this server has turned fetching off. Import a heightmap from a file.');
    });
  return (
    <section id="gallery" tabIndex={-1} aria-label="Start a new world">
      <h2>Start a new world</h2>
      {asyncAction.problem}
      {lookUp.problem}
      <div class="tile-grid" aria-busy={asyncAction.isBusy}>
        {TERRAIN_NAMES.map((name) => (
          <button
            key={name}
            class="tile"
            onClick={() => asyncAction.run(() => startWorld((chosen.value = name)))}
          >
            <img src={pictureOf(name)} alt="" />
            <b>{asyncAction.isBusy && chosen.value === name ? 'Making it…' : CATALOG[name].title}</b>
            <span class="quiet">{CATALOG[name].blurb}</span>
          </button>
        ))}
        <button class="tile" onClick={choosePlace}>
          <i>
            <MapPin size={36} strokeWidth={1.4} aria-hidden />
          </i>
          <b>A real place…</b>
          <span class="quiet">Paste coordinates or a map’s link, and rain on your own valley.</span>
        </button>
        <button class="tile" onClick={chooser.open}>
          <i>
            <FileUp size={36} strokeWidth={1.4} aria-hidden />
          </i>
          <b>From a file…</b>
          <span class="quiet">A heightmap, a .vox model or a .spillway world.</span>
        </button>
      </div>
      {chooser.input}
      {tileSource.value && (
        <PlaceDialog source={tileSource.value} onClose={() => (tileSource.value = null)} />
      )}
    </section>
  );
}

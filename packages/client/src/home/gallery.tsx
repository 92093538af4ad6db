import { useSignal } from '@preact/signals';
import { CATALOG, TERRAIN_NAMES, type TerrainName } from '@spillway/shared/terrain/generators/catalog';
import { FileUp } from 'lucide-preact';
import type { JSX } from 'preact';
import { startWorld } from '../session/worlds';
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
  return (
    <section id="gallery" tabIndex={-1} aria-label="Start a new world">
      <h2>Start a new world</h2>
      {asyncAction.problem}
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
        <button class="tile" onClick={chooser.open}>
          <i>
            <FileUp size={36} strokeWidth={1.4} aria-hidden />
          </i>
          <b>From a file…</b>
          <span class="quiet">A heightmap, a .vox model or a .spillway world.</span>
        </button>
      </div>
      {chooser.input}
    </section>
  );
}

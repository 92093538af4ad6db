import { useSignal } from '@preact/signals';
import { cleanName } from '@spillway/shared/names';
import { planArea } from '@spillway/shared/terrain/fetch/area';
import { formatLocation, parseLocation } from '@spillway/shared/terrain/fetch/location';
import { hostOf, type TileSource } from '@spillway/shared/terrain/fetch/tile-source';
import type { JSX } from 'preact';
import { useLayoutEffect, useMemo } from 'preact/hooks';
import { startFileReader } from '../../files/file-reader';
import { useAsyncAction } from '../widgets/async-action';
import { StopSlider } from '../widgets/controls';
import { Dialog } from '../widgets/dialog';
import { ImportDialog } from './import-dialog';

const WIDTHS_KM = [0.2, 0.5, 1, 1.5, 2, 3, 4, 5, 6, 8, 10, 15, 20, 30, 50, 75, 100, 200, 300, 500];

/** Asks for a place, fetches its heights, and goes on to the import dialog. Cancelling that one comes back here. */
export function PlaceDialog({ source, onClose }: { source: TileSource; onClose: () => void }): JSX.Element {
  const [text, kilometres, file] = [useSignal(''), useSignal(5), useSignal<File | null>(null)];
  const fetching = useAsyncAction();
  const reader = useMemo(startFileReader, []);
  useLayoutEffect(() => () => reader.dispose(), []);

  const submit = (event: Event): void => {
    event.preventDefault();
    fetching.run(async () => {
      const location = parseLocation(text.value);
      const area = planArea(location, 1000 * kilometres.value, source.maxZoom);
      const tiff = await reader.call<Uint8Array<ArrayBuffer>>((remote) => remote.fetchArea(source, area));
      file.value = new File([tiff], `${cleanName(location.name ?? '') || formatLocation(location)}.tif`);
    });
  };
  if (file.value)
    return <ImportDialog file={file.value} credit={source.credit} onClose={() => (file.value = null)} />;
  return (
    <Dialog label="A real place" onClose={onClose}>
      <form class="spaced" onSubmit={submit}>
        <h2>A real place</h2>
        <label class="field">
          Coordinates, or a link to a map
          <input
            type="text"
            required
            placeholder="45.83, 6.86"
            autoComplete="off"
            spellcheck={false}
            value={text.value}
            onInput={(event) => (text.value = event.currentTarget.value)}
          />
        </label>
        <p class="quiet">
          Find the place in Google, Bing or Apple Maps or OpenStreetMap, and paste its address.
        </p>
        <StopSlider
          label="Width"
          value={kilometres.value}
          stops={WIDTHS_KM}
          text={`${kilometres.value} km`}
          onInput={(value) => (kilometres.value = value)}
        />
        <p class="quiet">
          Your browser will fetch the heights from <b>{hostOf(source)}</b>. Credit: <bdi>{source.credit}</bdi>
        </p>
        {fetching.isBusy && (
          <label class="row even">
            Fetching <progress />
          </label>
        )}
        {fetching.problem}
        <div class="row even">
          <button type="button" class="plain" onClick={onClose}>
            Cancel
          </button>
          <button class="primary" disabled={fetching.isBusy}>
            Fetch heights
          </button>
        </div>
      </form>
    </Dialog>
  );
}

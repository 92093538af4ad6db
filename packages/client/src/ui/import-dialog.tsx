import { type Signal, useSignal } from '@preact/signals';
import type { Encoding, Heightmap } from '@spillway/shared/formats/heightmap';
import { LIMITS } from '@spillway/shared/limits';
import { MAX_RELIEF, planHeightmap } from '@spillway/shared/terrain/heightmap-plan';
import { wrap } from 'comlink';
import type { JSX } from 'preact';
import { useEffect, useMemo } from 'preact/hooks';
import { formatNumber } from '../app/measures';
import type { ImportOptions } from '../app/requests';
import { startFromFile } from '../app/worlds';
import type { FileSummary, FileWorker } from '../files/file.worker';
import type { Hands } from '../tools/hands';
import { Choice, Slider } from './controls';
import { Dialog } from './dialog';
import { PlanetOptions } from './import-planet';
import { ImportPreview } from './import-preview';

const ENCODING_NAMES: Record<Encoding, string> = {
  grey: 'Grey',
  terrarium: 'Terrarium',
  'terrain-rgb': 'Terrain-RGB',
};

const SHAPE_NAMES = { flat: 'Flat world', planet: 'Whole planet' };

interface Props {
  file: File;
  /** Where there is a world that this player may stamp it into. */
  hands?: Hands;
  onClose: () => void;
}

/** Shows what is in a file, and makes a world or a stamp of it. */
export function ImportDialog({ file, hands, onClose }: Props): JSX.Element {
  const worker = useMemo(
    () => new Worker(new URL('../files/file.worker.ts', import.meta.url), { type: 'module' }),
    [],
  );
  const remote = useMemo(() => wrap<FileWorker>(worker), []);
  const options = useSignal<ImportOptions>({});
  const summary = useSignal<FileSummary | null>(null);
  const [busy, error] = [useSignal<string | null>(null), useSignal<string | null>(null)];

  const attempt = (doing: string, work: () => Promise<unknown>): void => {
    [busy.value, error.value] = [doing, null];
    work()
      .catch((cause: unknown) => (error.value = (cause as Error).message))
      .finally(() => (busy.value = null));
  };
  const open = (encoding?: Encoding): void =>
    attempt('Reading', async () => {
      [summary.value, options.value] = [null, { encoding }];
      summary.value = await remote.open(file, encoding);
    });
  const makeWorld = (): void => attempt('Making the world', () => startFromFile(file, options.value));
  const makeStamp = (): void =>
    attempt('Making the stamp', async () => {
      hands?.selection.carry(await remote.toModel(options.value));
      onClose();
    });
  useEffect(() => {
    open();
    return () => worker.terminate();
  }, []);

  const content = summary.value;
  const map = content?.kind === 'heightmap' ? content.map : null;
  const isPlanet = content?.kind === 'planet' || options.value.planet !== undefined;
  const setShape = (shape: keyof typeof SHAPE_NAMES): void => {
    if (content?.kind !== 'heightmap' || isPlanet === (shape === 'planet')) return;
    const planet = isPlanet ? {} : { planet: {}, seaLevel: content.planetSea };
    options.value = { encoding: options.value.encoding, ...planet };
  };
  const size = content?.kind === 'heightmap' ? planHeightmap(content.map, options.value).size : content?.size;
  // A heightmap's plan has room for the sky, which a stamp leaves out.
  const isTooLarge = hands && size?.some((length, axis) => length > hands.size[axis] && !(map && axis === 1));
  const encoding = map
    ? map.encoding
    : /encoding/.test(error.value ?? '') || options.value.encoding
      ? options.value.encoding
      : null;
  return (
    <Dialog label="Import" onClose={onClose}>
      <h2>
        <bdi>{file.name}</bdi>
      </h2>
      {content && <ImportPreview thumbnail={content.thumbnail} map={map} options={options} />}
      {encoding !== null && (
        <Choice label="Encoding" value={encoding} options={ENCODING_NAMES} onChoose={open} />
      )}
      {map && (
        <Choice
          label="Shape"
          value={isPlanet ? 'planet' : 'flat'}
          options={SHAPE_NAMES}
          onChoose={setShape}
        />
      )}
      {map &&
        (isPlanet ? (
          <PlanetOptions map={map} options={options} />
        ) : (
          <MapOptions map={map} options={options} />
        ))}
      {content?.kind === 'planet' && <p class="quiet">A planet of {content.size[2] / 2} columns a side</p>}
      {size && !isPlanet && (
        <p class="quiet">
          {size.join(' × ')} voxels{isTooLarge && '. Placed in this world, it would be cut off.'}
        </p>
      )}
      {busy.value && (
        <label class="row even">
          {busy.value} <progress />
        </label>
      )}
      {error.value && (
        <p role="alert" class="error">
          {error.value}
        </p>
      )}
      <div class="row even">
        <button class="plain" onClick={onClose}>
          Cancel
        </button>
        {hands && !isPlanet && (
          <button class="plain" disabled={!content || !!busy.value} onClick={makeStamp}>
            Place here
          </button>
        )}
        <button class="primary" disabled={!content || !!busy.value} onClick={makeWorld}>
          New world
        </button>
      </div>
    </Dialog>
  );
}

function MapOptions({
  map,
  options,
}: {
  map: Omit<Heightmap, 'values'>;
  options: Signal<ImportOptions>;
}): JSX.Element {
  const { across, relief } = planHeightmap(map, options.value);
  const { seaLevel, crop = [0, 0, map.width, map.height] } = options.value;
  const change = (changes: ImportOptions): void => void (options.value = { ...options.value, ...changes });
  // Whole units where there are enough of them, so that a sea at exactly 0 can be chosen.
  const step = map.max - map.min > 100 ? 1 : (map.max - map.min) / 100 || 1;
  const dry = Math.floor(map.min) - step;
  const setCrop = (index: number, value: number): void => {
    const [left, top, width, height] = crop.map((old, i) => (i === index ? Math.round(value) || 0 : old));
    const [x, y] = [Math.max(0, Math.min(left, map.width - 1)), Math.max(0, Math.min(top, map.height - 1))];
    change({
      crop: [
        x,
        y,
        Math.max(1, Math.min(width, map.width - x)),
        Math.max(1, Math.min(height, map.height - y)),
      ],
    });
  };
  return (
    <>
      <div class="row even" role="group" aria-label="Crop, in pixels">
        {['Left', 'Top', 'Across', 'Down'].map((label, i) => (
          <label key={label} class="field">
            {label}
            <input
              type="number"
              value={crop[i]}
              onChange={(event) => setCrop(i, event.currentTarget.valueAsNumber)}
            />
          </label>
        ))}
      </div>
      <Slider
        label="Columns"
        value={across}
        range={[LIMITS.minSize[0], LIMITS.maxSize[0]]}
        step={8}
        onInput={(size) => change({ size })}
      />
      <Slider
        label="Relief"
        value={relief}
        range={[1, MAX_RELIEF]}
        text={`${relief} layers`}
        onInput={(value) => change({ relief: value })}
      />
      <Slider
        label="Sea level"
        value={seaLevel ?? dry}
        range={[dry, map.max]}
        step={step}
        text={seaLevel === undefined ? 'no sea' : `${formatNumber(seaLevel, 5)}${map.inMetres ? ' m' : ''}`}
        onInput={(value) => change({ seaLevel: value < map.min ? undefined : value })}
      />
    </>
  );
}

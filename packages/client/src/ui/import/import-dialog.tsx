import { useSignal } from '@preact/signals';
import type { Encoding } from '@spillway/shared/formats/heightmap/heightmap';
import { describeSurvey } from '@spillway/shared/terrain/import/survey';
import type { JSX } from 'preact';
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import { startFileReader } from '../../files/file-reader';
import type { FileSummary } from '../../files/file.worker';
import type { ImportOptions } from '../../session/requests';
import { startFromFile } from '../../session/worlds';
import type { ToolController } from '../../tools/tool-controller';
import { WorkerFailure } from '../../workers/worker-client';
import { RequestNotices } from '../hud/request-notices';
import { useAsyncAction } from '../widgets/async-action';
import { Choice } from '../widgets/controls';
import { Dialog } from '../widgets/dialog';
import { FLAT_DEFAULTS, FlatOptions } from './flat-options';
import { PlanetOptions } from './planet-options';
import { ImportPreview } from './preview';
import { TileField } from './tile-field';
import { useSurvey } from './use-survey';

const ENCODING_NAMES: Record<Encoding, string> = {
  grey: 'Grey',
  terrarium: 'Terrarium',
  'terrain-rgb': 'Terrain-RGB',
  centimetres: 'Centimetres',
};

const SHAPE_NAMES = { flat: 'Flat world', planet: 'Whole planet' };

interface Props {
  file: File;
  /** Whose data the file holds, if the page fetched it. */
  credit?: string;
  /** The tools of the open world. They are given only if this player may stamp the file into it. */
  tools?: ToolController;
  onClose: () => void;
}

/** Shows what is in a file, and makes a world or a stamp of it. */
export function ImportDialog({ file, credit, tools, onClose }: Props): JSX.Element {
  const reader = useMemo(startFileReader, []);
  const hasReaderFailed = useSignal(false);
  const sending = useAsyncAction();
  const closing = useMemo(() => new AbortController(), []);
  const options = useSignal<ImportOptions>({});
  // A flat world and a planet each have their own options. This holds those of the shape that is not chosen.
  const otherShape = useRef<ImportOptions | null>(null);
  const summary = useSignal<FileSummary | null>(null);
  const [busy, error] = [useSignal<string | null>(null), useSignal<string | null>(null)];

  const attempt = (doing: string, work: () => Promise<unknown>): void => {
    [busy.value, error.value] = [doing, null];
    work()
      .catch((cause: unknown) => {
        hasReaderFailed.value = cause instanceof WorkerFailure;
        error.value = (cause as Error).message;
      })
      .finally(() => (busy.value = null));
  };
  const open = (encoding?: Encoding, tile?: string): void =>
    attempt('Reading', async () => {
      [summary.value, options.value, otherShape.current] = [null, { encoding, tile }, null];
      summary.value = await reader.call<FileSummary>((remote) => remote.open(file, encoding, tile));
    });
  const makeWorld = (): void =>
    sending.run(async () => {
      const chosen = map && !isPlanet ? { ...FLAT_DEFAULTS, credit, ...options.value } : options.value;
      const part = isLarge
        ? await reader.call<[File, ImportOptions] | null>((remote) => remote.uploadFor(chosen))
        : null;
      await startFromFile(...(part ?? [file, chosen]), closing.signal);
    });
  const makeStamp = (): void =>
    attempt('Making the stamp', async () => {
      tools?.selection.carry(await reader.call((remote) => remote.toModel(options.value)));
      onClose();
    });
  useLayoutEffect(() => {
    open();
    return () => {
      reader.dispose();
      closing.abort();
    };
  }, []);

  const content = summary.value;
  const isIdle = !busy.value && !sending.isBusy;
  const map = content?.kind === 'heightmap' ? content.map : null;
  const isLarge = content?.kind === 'heightmap' && content.isLarge;
  const isPlanet = content?.kind === 'planet' || options.value.planet !== undefined;
  const setShape = (shape: keyof typeof SHAPE_NAMES): void => {
    if (content?.kind !== 'heightmap' || isPlanet === (shape === 'planet')) return;
    const planet = isPlanet ? {} : { planet: {}, seaLevel: content.planetSea };
    const next = otherShape.current ?? { encoding: options.value.encoding, ...planet };
    [options.value, otherShape.current] = [next, options.value];
  };
  const { survey, refusal } = useSurvey(reader, map && !isPlanet ? options.value : null);
  const { tile } = options.value;
  const mayBeTile = map?.inMetres && map.width === map.height && /\.png$/i.test(file.name);
  const size = content?.kind === 'heightmap' ? survey?.size : content?.size;
  // A heightmap's plan has room for the sky, which a stamp leaves out.
  const isTooLarge = tools && size?.some((length, axis) => length > tools.size[axis] && !(map && axis === 1));
  const encoding = map
    ? map.encoding
    : /encoding/.test(error.value ?? '') || options.value.encoding
      ? options.value.encoding
      : null;
  return (
    <Dialog label="Import" class={map ? 'card wide' : 'card'} onClose={onClose}>
      <h2>
        <bdi>{file.name}</bdi>
      </h2>
      <div class="import-parts">
        <div class="spaced">
          {content && <ImportPreview thumbnail={content.thumbnail} map={map} options={options} />}
          {!credit && content && content.notes.length > 0 && (
            <p class="quiet" role="note">
              {content.notes.join(' ')}
            </p>
          )}
          {content?.kind === 'planet' && (
            <p class="quiet">A planet of {content.size[2] / 2} columns a side</p>
          )}
          {size && !isPlanet && (
            <p class="quiet">
              {survey ? describeSurvey(survey) : `${size.join(' × ')} voxels.`}
              {isTooLarge && ' Placed in this world, it would be cut off.'}
            </p>
          )}
        </div>
        <div class="spaced">
          {encoding !== null && (
            <Choice
              label="Encoding"
              value={encoding}
              options={ENCODING_NAMES}
              onChoose={(chosen) => open(chosen, chosen === 'grey' ? undefined : tile)}
            />
          )}
          {map && !credit && (
            <Choice
              label="Shape"
              value={isPlanet ? 'planet' : 'flat'}
              options={SHAPE_NAMES}
              onChoose={setShape}
            />
          )}
          {mayBeTile && !isPlanet && (!map.place || tile) && (
            <TileField tile={tile} onChoose={(chosen) => open(options.value.encoding, chosen)} />
          )}
          {map &&
            (isPlanet ? (
              <PlanetOptions map={map} options={options} />
            ) : (
              <FlatOptions map={map} options={options} survey={survey} />
            ))}
        </div>
      </div>
      {refusal && (
        <p role="alert" class="error">
          {refusal}
        </p>
      )}
      <RequestNotices hasCancel={false} />
      {sending.problem}
      {busy.value && (
        <label class="row even">
          {busy.value} <progress />
        </label>
      )}
      {error.value && (
        <p role="alert" class="error">
          {hasReaderFailed.value &&
            'The file reader failed. Open the file again, or have the server make a new world of it. '}
          {error.value}
        </p>
      )}
      <div class="row even">
        <button class="plain" onClick={onClose}>
          Cancel
        </button>
        {tools && !isPlanet && (
          <button class="plain" disabled={!isIdle || !content} onClick={makeStamp}>
            Place here
          </button>
        )}
        <button class="primary" disabled={!isIdle || !(content || hasReaderFailed.value)} onClick={makeWorld}>
          New world
        </button>
      </div>
    </Dialog>
  );
}

import { LIMITS } from '@spillway/shared/limits';
import type { JSX } from 'preact';
import { save } from '../../files/save';
import type { Recorder } from '../../recording/recorder';
import { api } from '../../session/requests';
import type { Status } from '../../state/status';
import type { ViewState } from '../../state/view-state';
import { useAsyncAction } from '../widgets/async-action';
import { useFileChooser } from '../widgets/file-chooser';

export interface FilesPanelDeps {
  readonly secret: string;
  readonly status: Status;
  readonly viewState: ViewState;
  readonly recorder: Recorder;
  takePicture(): Promise<Blob>;
}

const EXPORTS = {
  spillway: ['Whole world', 'With its water and settings. It opens on any Spillway server.'],
  vox: ['MagicaVoxel', 'The voxels, their colours and materials'],
  glb: ['glTF', 'Meshes for Blender and others, with the water'],
  png: ['Heightmap', 'The ground, in 16 bits of grey'],
};

export function FilesPanel({ game }: { game: FilesPanelDeps }): JSX.Element {
  const { status, viewState } = game;
  const chooser = useFileChooser((file) => {
    viewState.importing.value = file;
    // The panel closes, because it would cover the ground where the file may be placed.
    viewState.panel.value = null;
  });
  const { name } = status;
  const credit = status.spec.value?.credit;
  const formats = Object.entries(EXPORTS).filter(([format]) => format !== 'vox' || !status.isPlanet);
  const exports = status.permissions.value?.role === 'view' ? [] : formats;
  const asyncAction = useAsyncAction('files');
  const download = (fileName: string, make: () => Promise<Blob>): void =>
    asyncAction.queue(async () => save(await make(), fileName));
  const record = async (): Promise<void> => {
    await game.recorder.start();
    viewState.panel.value = null;
  };
  return (
    <>
      <button class="primary" onClick={chooser.open}>
        Open a file…
      </button>
      {chooser.input}
      <p class="quiet">
        Or drop one on the page: a .vox model, a heightmap (PNG, GeoTIFF, .asc, .hgt, .xyz or .raw), or a
        .spillway world. It may be zipped, and neighbouring tiles that come together are joined.
      </p>
      <h2>Save as</h2>
      {exports.map(([format, [label, help]]) => (
        <button
          key={format}
          class="plain row spread"
          title={help}
          onClick={() => download(`${name}.${format}`, () => api.exportWorld(game.secret, format))}
        >
          {label} <span class="quiet">.{format}</span>
        </button>
      ))}
      <button
        class="plain row spread"
        onClick={() =>
          download(`${name} picture.png`, () => status.withProgress('Saving', game.takePicture()))
        }
      >
        Picture <span class="quiet">.png</span>
      </button>
      <button
        class="plain row spread"
        title="The view as you move it, with no panels or brushes in it"
        disabled={game.recorder.current.value !== null}
        onClick={() => asyncAction.queue(record)}
      >
        Record a video <span class="quiet">up to {LIMITS.video.seconds} s</span>
      </button>
      {asyncAction.problem}
      {credit && (
        <p class="quiet credit">
          Heights: <bdi>{credit}</bdi>
        </p>
      )}
    </>
  );
}

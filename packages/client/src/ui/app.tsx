import { House, Redo2, Undo2 } from 'lucide-preact';
import type { JSX } from 'preact';
import { RecordingChip } from '../recording/recording-chip';
import { HOME } from '../session/address';
import { ExperimentChooser } from '../section/flume/experiment-chooser';
import type { Game } from '../session/game';
import { Callouts } from './callouts/callouts';
import { FailureScreen } from './failure-screen';
import { Cards } from './hud/cards';
import { ClearArea } from './hud/clear-area';
import { FollowingNotice } from './hud/following-notice';
import { Menu } from './hud/menu';
import { Modes } from './hud/modes';
import { Notices } from './hud/notices';
import { RequestNotices } from './hud/request-notices';
import { StrongerLink } from './hud/stronger-link';
import { TimeBar } from './hud/time-bar';
import { Toolbar } from './hud/toolbar';
import { IconButton } from './widgets/controls';
import { QuestionDialog } from './widgets/dialog';
import { lazy } from './widgets/lazy';

const SectionPanel = lazy(async () => (await import('../section/section-panel')).SectionPanel);
const ImportDialog = lazy(async () => (await import('./import/import-dialog')).ImportDialog);

export function App({ game }: { game: Game }): JSX.Element {
  const { status, viewState, tools } = game;
  if (status.failure.value) return <FailureScreen game={game} failure={status.failure.value} />;
  if (!status.spec.value) {
    return (
      <div class="page-message" role="status">
        <p>Joining the world…</p>
        {status.hindrance.value && <p>{status.hindrance.value} This page keeps trying.</p>}
        <a class="plain" href={HOME}>
          Home page
        </a>
      </div>
    );
  }
  const mayEdit = !status.whyDenied('edit');
  const walk = game.dropIn.walk.value;
  const file = viewState.importing.value;
  const recording = game.recorder.current.value;
  return (
    <>
      <Callouts game={game} />
      <header class="top">
        <WorldBar game={game} />
        <Menu game={game} />
      </header>
      <div class="middle">
        <Cards game={game} />
        {(viewState.section.value || tools.toolName.value === 'section') && <SectionPanel game={game} />}
        <div class="between">
          <ClearArea rig={game.rig} />
          {walk && !viewState.map.value && <walk.Hud />}
          <Notices status={status}>
            <ExperimentChooser game={game} />
            <StrongerLink shareLinks={game.shareLinks} />
            <Modes
              dropIn={game.dropIn}
              viewState={viewState}
              optimistic={game.optimistic}
              boating={game.boating}
              status={status}
            />
            <FollowingNotice following={game.following} />
            {recording && <RecordingChip recording={recording} />}
            <RequestNotices />
          </Notices>
        </div>
      </div>
      <Toolbar tools={tools} price={game.challenge.price} />
      {file && (
        <ImportDialog
          key={file}
          file={file}
          tools={mayEdit && !status.isPlanet ? tools : undefined}
          onClose={() => (viewState.importing.value = null)}
        />
      )}
      <QuestionDialog />
    </>
  );
}

/** The bar with the home link, the world's name, undo and redo, and the time controls. */
function WorldBar({ game }: { game: Game }): JSX.Element {
  const { status } = game;
  return (
    <div class="panel row world-bar">
      <a
        class="icon"
        href={HOME}
        aria-label="Home page"
        title="Home page"
        onClick={() => game.recentEntry.saveThumbnail()}
      >
        <House size={18} strokeWidth={1.8} aria-hidden />
      </a>
      <h1 class="title">
        <bdi>{status.name}</bdi>
      </h1>
      <IconButton
        icon={Undo2}
        label="Undo"
        help="Undo your last stroke (Ctrl+Z)"
        disabled={!status.canUndo.value}
        onClick={() => game.undoOrRedo('undo')}
      />
      <IconButton
        icon={Redo2}
        label="Redo"
        help="Redo (Ctrl+Shift+Z)"
        disabled={!status.canRedo.value}
        onClick={() => game.undoOrRedo('redo')}
      />
      {(status.phase.value ?? 'running') === 'running' && <TimeBar game={game} />}
    </div>
  );
}

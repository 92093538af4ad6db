import { signal } from '@preact/signals';
import { type JSX, render } from 'preact';
import { catchDrops } from '../input/drop';
import { RequestNotices } from '../ui/hud/request-notices';
import icon from '../ui/icon.svg?no-inline';
import { ImportDialog } from '../ui/import/import-dialog';
import { QuestionDialog } from '../ui/widgets/dialog';
import { Gallery } from './gallery';
import { JoinForm } from './join-form';
import { RecentWorldList } from './recent-world-list';

const importing = signal<File | null>(null);

export function showHome(stage: HTMLElement, ui: HTMLElement): void {
  stage.remove();
  ui.replaceChildren();
  render(<Home />, ui);
  catchDrops(importing);
}

function Home(): JSX.Element {
  const file = importing.value;
  return (
    <main class="home">
      <header>
        <div>
          <h1>
            <img src={icon} alt="" /> Spillway
          </h1>
          <p>A sandbox with real water. Dig, build and flood it together.</p>
        </div>
        <JoinForm />
      </header>
      <RecentWorldList />
      <Gallery onFile={(chosen) => (importing.value = chosen)} />
      {file && <ImportDialog key={file} file={file} onClose={() => (importing.value = null)} />}
      <RequestNotices />
      <QuestionDialog />
    </main>
  );
}

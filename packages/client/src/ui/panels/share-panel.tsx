import type { JSX } from 'preact';
import type { ShareLinks } from '../../session/share-links';
import type { Status } from '../../state/status';
import { Sharing } from './sharing';

export interface SharePanelDeps {
  readonly status: Status;
  readonly shareLinks: ShareLinks;
  readonly linkedView: { readonly suffix: string };
}

export function SharePanel({ game }: { game: SharePanelDeps }): JSX.Element {
  return (
    <>
      <Sharing shareLinks={game.shareLinks} viewSuffix={() => game.linkedView.suffix} />
      {game.status.permissions.value?.role === 'owner' && (
        <p class="quiet">Your address bar shows the view link, so it is safe on a projector.</p>
      )}
    </>
  );
}

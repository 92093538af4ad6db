import { useSignal } from '@preact/signals';
import type { JoinCode } from '@spillway/shared/routes';
import type { Role } from '@spillway/shared/sync/protocol/access';
import { Check, Copy, QrCode as QrIcon, RefreshCw, X } from 'lucide-preact';
import type { JSX } from 'preact';
import { useEffect, useMemo, useRef } from 'preact/hooks';
import { save } from '../../files/save';
import { LOADING_LINKS, ShareLinks } from '../../session/share-links';
import { confirmed } from '../../state/questions';
import { linksFile } from '../../storage/links-file';
import { RequestNotices } from '../hud/request-notices';
import { type AsyncAction, useAsyncAction } from '../widgets/async-action';
import { Choice, IconButton, Switch, usePolled } from '../widgets/controls';
import { Dialog } from '../widgets/dialog';
import { panelState } from '../widgets/panel-state';
import { CodeAndTime, JoinInstructions, LocalWarning, ProjectorDialog, QrCode } from './projector-dialog';

export const CODE_MINUTES = 60;
const CODE_DURATIONS = { 15: '15 minutes', [CODE_MINUTES]: '1 hour', 480: '8 hours' };

const LINKS: Record<Role, { label: string; help: string; invitation: string }> = {
  edit: { label: 'Edit link', help: 'to build, dig and chat', invitation: 'Scan to join and edit' },
  view: { label: 'View link', help: 'to look and measure', invitation: 'Scan to look' },
  owner: { label: 'Owner link', help: '', invitation: 'Whoever scans this owns the world' },
};

interface Props {
  shareLinks: ShareLinks;
}

/** `viewSuffix` gives what makes a link open at the present view, where there is one. */
export function Sharing({ shareLinks, viewSuffix }: Props & { viewSuffix?: () => string }): JSX.Element {
  const [asyncAction, loading] = [useAsyncAction(), useAsyncAction()];
  useEffect(() => loading.run(() => shareLinks.refresh(LOADING_LINKS)), []);
  const isOwner = shareLinks.info.value?.role === 'owner';
  const props = { shareLinks, asyncAction };
  const hasView = panelState('link has view', false);
  usePolled(() => hasView.value && viewSuffix?.(), 250);
  const suffix = hasView.value ? viewSuffix?.() : undefined;
  return (
    <>
      {asyncAction.problem ?? loading.problem}
      {shareLinks.info.value && <LocalWarning base={shareLinks.base.value} />}
      <LinkRow role="edit" suffix={suffix} {...props} />
      <LinkRow role="view" suffix={suffix} {...props} />
      {viewSuffix && shareLinks.info.value && <Switch label="Open at this view" on={hasView} />}
      {isOwner && (
        <>
          <h2>Join code</h2>
          <CodeControls {...props} />
          <details class="separated">
            <summary>Owner link</summary>
            <p class="warning">
              Whoever has it can delete this world and lock you out. Keep a copy somewhere safe, and keep it
              off the projector.
            </p>
            <LinkRow role="owner" {...props} />
            <button class="plain" onClick={() => saveOwnerLink(shareLinks)}>
              Save it as a file
            </button>
          </details>
        </>
      )}
    </>
  );
}

function saveOwnerLink({ info, base, secret }: ShareLinks): void {
  const { id = '', name = '' } = info.value ?? {};
  const file = linksFile(base.value, [{ id, name, links: [{ role: 'owner', secret, works: true }] }]);
  save(file, `${name} owner link.txt`);
}

/** Shows the share links of a world other than the open one. */
export function SharingDialog(props: { name: string; secret: string; onClose: () => void }): JSX.Element {
  const shareLinks = useMemo(() => new ShareLinks(props.secret), []);
  return (
    <Dialog label="Share" onClose={props.onClose}>
      <div class="row spread">
        <h2>
          Share <bdi>{props.name}</bdi>
        </h2>
        <IconButton icon={X} label="Close" onClick={props.onClose} />
      </div>
      <Sharing shareLinks={shareLinks} />
      <RequestNotices />
    </Dialog>
  );
}

function LinkRow({
  role,
  suffix = '',
  shareLinks,
  asyncAction,
}: Props & { role: Role; suffix?: string; asyncAction: AsyncAction }): JSX.Element | null {
  const field = useRef<HTMLInputElement>(null);
  const copied = useSignal<string | null>(null);
  // A QR code keeps the view that it was opened with, so it holds still for a camera while a current moves the player.
  const shownSuffix = useSignal<string | null>(null);
  const [plainLink, info] = [shareLinks.linkFor(role), shareLinks.info.value];
  if (!plainLink || !info) return null;
  const link = plainLink + suffix;
  const { label, help, invitation } = LINKS[role];
  const name = label.toLowerCase();
  const copy = (): void => {
    field.current?.select();
    // `navigator.clipboard` is not available over plain http.
    if (document.execCommand('copy')) copied.value = link;
    else asyncAction.queue(() => Promise.reject(new Error('The link is selected. Copy it with Ctrl+C.')));
  };
  const replace = async (): Promise<void> => {
    const text =
      role === 'owner'
        ? 'The old one stops working everywhere, in your other browsers too. This browser keeps the new one.'
        : 'The old one stops working, with its QR code and join code, and everybody who came by it has to leave.';
    if (await confirmed(`Replace the ${name}?`, text, 'Replace')) await shareLinks.replaceLink(role);
  };
  return (
    <div class="field">
      <span role="status">
        <b>{label}</b> {copied.value === link ? 'copied' : help}
      </span>
      <div class="row link">
        <input
          ref={field}
          type="text"
          readOnly
          aria-label={label}
          value={link}
          onFocus={(event) => event.currentTarget.select()}
        />
        <IconButton icon={copied.value === link ? Check : Copy} label={`Copy the ${name}`} onClick={copy} />
        <IconButton
          icon={QrIcon}
          label={`QR code of the ${name}`}
          onClick={() => (shownSuffix.value = suffix)}
        />
        {info.role === 'owner' && (
          <IconButton
            icon={RefreshCw}
            label={`Replace the ${name}`}
            onClick={() => asyncAction.run(replace)}
          />
        )}
      </div>
      {shownSuffix.value !== null && (
        <ProjectorDialog
          title={info.name}
          base={shareLinks.base.value}
          onClose={() => (shownSuffix.value = null)}
        >
          <QrCode link={plainLink + shownSuffix.value} />
          <p class="directions">{invitation}</p>
        </ProjectorDialog>
      )}
    </div>
  );
}

function CodeControls({ shareLinks, asyncAction }: Props & { asyncAction: AsyncAction }): JSX.Element {
  const [role, minutes] = [
    panelState<JoinCode['role']>('code role', 'edit'),
    panelState('code minutes', CODE_MINUTES),
  ];
  const isShown = useSignal(false);
  const [code, base] = [shareLinks.code.value, shareLinks.base.value];
  usePolled(Date.now, 1000);
  // An expired code gives way to the form for a new one, except while the projector dialog shows that it has expired.
  if (!code || (code.endsAtMs <= Date.now() && !isShown.value)) {
    const issue = async (): Promise<void> => {
      await shareLinks.issueCode(role.value, minutes.value);
      isShown.value = true;
    };
    return (
      <>
        <p class="quiet">Short enough to write on a board. It is typed on the home page.</p>
        <div class="row even">
          <Choice
            label="What the code allows"
            value={role.value}
            options={{ edit: 'To edit', view: 'To look' }}
            onChoose={(chosen) => (role.value = chosen)}
          />
          <select
            aria-label="How long the code lasts"
            value={minutes.value}
            onChange={(event) => (minutes.value = Number(event.currentTarget.value))}
          >
            {Object.entries(CODE_DURATIONS).map(([value, text]) => (
              <option key={value} value={value}>
                for {text}
              </option>
            ))}
          </select>
        </div>
        <button class="primary" onClick={() => asyncAction.run(issue)}>
          Make a join code
        </button>
      </>
    );
  }
  return (
    <>
      <CodeAndTime code={code} />
      <div class="row even">
        <button class="plain" onClick={() => asyncAction.run(() => shareLinks.endCode())}>
          End it
        </button>
        <button class="primary" onClick={() => (isShown.value = true)}>
          Show it large
        </button>
      </div>
      {isShown.value && (
        <ProjectorDialog
          title={shareLinks.info.value?.name ?? ''}
          base={base}
          onClose={() => (isShown.value = false)}
        >
          <JoinInstructions base={base} />
          <CodeAndTime code={code} link={shareLinks.linkFor(code.role)} />
        </ProjectorDialog>
      )}
    </>
  );
}

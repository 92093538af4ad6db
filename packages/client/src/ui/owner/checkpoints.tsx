import { LIMITS } from '@spillway/shared/limits';
import { cleanName } from '@spillway/shared/names';
import type { Checkpoint } from '@spillway/shared/routes';
import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { openWorld } from '../../session/address';
import { api } from '../../session/requests';
import { LOADING_LINKS, type ShareLinks } from '../../session/share-links';
import { copyWorld, recentWorlds } from '../../session/worlds';
import { confirmed } from '../../state/questions';
import type { Status } from '../../state/status';
import { nameForCopy } from '../../text/copy-names';
import { bidiIsolated, formatMoment } from '../../text/wording';
import { useAsyncAction } from '../widgets/async-action';
import { boundTo, panelState } from '../widgets/panel-state';

export interface CheckpointsDeps {
  readonly secret: string;
  readonly status: Status;
  readonly shareLinks: ShareLinks;
}

const RESTORES = {
  all: 'The land, the water and the fixtures go back to how they were, for everybody.',
  water: 'The water goes back to how it was, for everybody. What has been built since stays.',
};

function titleOf({ name, createdAt }: Checkpoint): string {
  return bidiIsolated(name ?? `the checkpoint of ${formatMoment(createdAt)}`);
}

export function Checkpoints({
  game: { secret, status, shareLinks },
}: {
  game: CheckpointsDeps;
}): JSX.Element {
  const [asyncAction, loading] = [useAsyncAction('checkpoints'), useAsyncAction()];
  const draft = panelState('checkpoint name', '');
  const checkpoints = panelState<Checkpoint[] | null>('checkpoints', null);
  const load = async (): Promise<unknown> => (checkpoints.value = await api.checkpoints(secret));
  useEffect(() => loading.run(load), []);

  const keep = (event: Event): void => {
    event.preventDefault();
    const name = cleanName(draft.value);
    if (!name) return;
    asyncAction.run(async () => {
      await api.keepCheckpoint(secret, name);
      if (cleanName(draft.value) === name) draft.value = '';
      await load();
    });
  };
  const restore = async (checkpoint: Checkpoint, what: 'all' | 'water'): Promise<void> => {
    const title = `Restore ${what === 'water' ? 'the water of ' : ''}${titleOf(checkpoint)}?`;
    const text = `${RESTORES[what]} The world as it is now is kept as a checkpoint.`;
    if (!(await confirmed(title, text, 'Restore'))) return;
    await api.restore(secret, checkpoint.id, what);
    if (status.failure.value) return location.reload();
    await load();
  };
  const openCopy = async ({ id: checkpoint, name }: Checkpoint): Promise<void> => {
    const world = await shareLinks.refresh(LOADING_LINKS);
    const names = [nameForCopy(name ?? world.name, recentWorlds.worlds.value)];
    const [copy] = await copyWorld({ id: world.id, secret }, names, { checkpoint });
    openWorld(copy);
  };
  const remove = async (checkpoint: Checkpoint): Promise<void> => {
    if (await confirmed(`Delete ${titleOf(checkpoint)}?`, 'The world itself stays as it is.', 'Delete'))
      await api.deleteCheckpoint(secret, checkpoint.id).then(load);
  };
  const actions: Record<string, (checkpoint: Checkpoint) => Promise<void>> = {
    'Restore all': (checkpoint) => restore(checkpoint, 'all'),
    'Restore the water': (checkpoint) => restore(checkpoint, 'water'),
    'Open as a copy': openCopy,
    Delete: remove,
  };
  return (
    <>
      <form class="field" hidden={status.failure.value !== null} onSubmit={keep}>
        <label for="checkpoint">Keep the world as it is now, under a name</label>
        <div class="row link">
          <input {...boundTo(draft)} id="checkpoint" type="text" required maxLength={LIMITS.nameLength} />
          <button class="primary">Keep</button>
        </div>
      </form>
      {asyncAction.problem ?? loading.problem}
      <ul class="entries" aria-busy={asyncAction.isBusy}>
        {checkpoints.value?.map((checkpoint) => (
          <li key={checkpoint.id}>
            <details name="checkpoint">
              <summary>
                <span class="quiet">{formatMoment(checkpoint.createdAt)}</span>
                <bdi>{checkpoint.name ?? (checkpoint.beforeRestore ? 'Before a restore' : 'Automatic')}</bdi>
              </summary>
              <div class="pairs">
                {Object.entries(actions).map(([label, act]) => (
                  <button key={label} class="plain" onClick={() => asyncAction.run(() => act(checkpoint))}>
                    {label}
                  </button>
                ))}
              </div>
            </details>
          </li>
        ))}
      </ul>
      <p class="quiet">The server keeps one by itself every few minutes while the world is in use.</p>
    </>
  );
}

import { useSignal } from '@preact/signals';
import type { Visitor } from '@spillway/shared/routes';
import type { JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import type { CommandSender } from '../../session/command-sender';
import { api } from '../../session/requests';
import { confirmed } from '../../state/questions';
import type { Status } from '../../state/status';
import { disambiguateNames } from '../../text/duplicate-names';
import { bidiIsolated, formatMoment } from '../../text/wording';
import type { ToolController } from '../../tools/tool-controller';
import { useAsyncAction } from '../widgets/async-action';
import { LONG_LIST, useShortList } from '../widgets/short-list';

/** How many players of a long list are shown. */
const ROWS = 20;
/** A crowd changes ten times a second, so its list is asked for at most this often. */
const RELOAD_MS = 2000;

export interface VisitorsDeps extends CommandSender {
  readonly secret: string;
  readonly status: Status;
  readonly tools: Pick<ToolController, 'beginStroke'>;
}

/** Lists everybody who is or was in the world, so that the owner can remove them or take back their edits. */
export function Visitors({ game }: { game: VisitorsDeps }): JSX.Element {
  const { status, secret } = game;
  const [asyncAction, loading] = [useAsyncAction('players'), useAsyncAction()];
  const visitors = useSignal<Visitor[] | null>(null);
  const load = async (): Promise<unknown> => (visitors.value = await api.visitors(secret));
  const here = new Map(status.players.value.map((player) => [player.id, player]));
  const nextLoadMs = useRef(0);
  useEffect(() => {
    const timer = setTimeout(() => {
      nextLoadMs.current = here.size > LONG_LIST ? performance.now() + RELOAD_MS : 0;
      loading.queue(load);
    }, nextLoadMs.current - performance.now());
    return () => clearTimeout(timer);
  }, [[...here.keys()].join(), status.connection.value === 'connected']);
  // The id is kept, because on joining again the list of players comes before this player's new seat.
  const self = useRef<string | undefined>(undefined);
  self.current ??= status.players.value.find(({ seat }) => seat === status.seat.value)?.id;

  const setRemoved = async ({ id, name }: Visitor, removed: boolean): Promise<void> => {
    const text =
      'They have to leave, and their edits stay. If they still have the link they can return from another browser, unless you replace it under Share.';
    if (removed && !(await confirmed(`Remove ${bidiIsolated(name)}?`, text, 'Remove'))) return;
    await api.setRemoved(secret, id, removed);
    await load();
  };
  const takeBack = async ({ id, name }: Visitor): Promise<void> => {
    const text =
      'What they built, dug and painted is undone, and their fixtures go. What others did stays, and so do the water and the settings.';
    if (!(await confirmed(`Take back the edits of ${bidiIsolated(name)}?`, text, 'Take back'))) return;
    if (await game.send({ tool: 'takeBack', player: id }, game.tools.beginStroke()))
      status.notify(`The edits of ${bidiIsolated(name)} are taken back.`);
  };

  // The roster is newer than the stored list, which may still lack a newcomer.
  const known = new Map(visitors.value?.map((visitor) => [visitor.id, visitor]));
  for (const { id, name } of visitors.value ? here.values() : [])
    known.set(id, { seenAt: '', removed: false, ...known.get(id), id, name });
  const others = disambiguateNames([...known.values()])
    .filter(({ id }) => id !== self.current)
    .map((visitor) => ({ ...visitor, name: visitor.label }))
    .sort((a, b) => Number(here.has(b.id)) - Number(here.has(a.id)) || a.name.localeCompare(b.name));
  const list = useShortList(others, ROWS);
  return (
    <>
      {asyncAction.problem ?? loading.problem}
      {visitors.value && others.length === 0 && <p class="quiet">Nobody else has been here yet.</p>}
      {list.search}
      <ul class="entries">
        {list.rows.map((visitor) => {
          const { id, name, removed, seenAt } = visitor;
          const verb = removed ? 'Let back in' : 'Remove';
          return (
            <li key={id}>
              <div class="row spread">
                <bdi>{name}</bdi>
                <span class="quiet">
                  {removed ? 'removed' : here.has(id) ? 'here' : formatMoment(seenAt)}
                </span>
              </div>
              <div class="row even">
                <button
                  class="plain"
                  aria-label={`Take back edits: ${name}`}
                  onClick={() => asyncAction.queue(() => takeBack(visitor))}
                >
                  Take back edits
                </button>
                {here.get(id)?.role !== 'owner' && (
                  <button
                    class="plain"
                    aria-label={`${verb}: ${name}`}
                    onClick={() => asyncAction.queue(() => setRemoved(visitor, !removed))}
                  >
                    {verb}
                  </button>
                )}
              </div>
            </li>
          );
        })}
      </ul>
      {list.rest}
    </>
  );
}

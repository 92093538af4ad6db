import { signal } from '@preact/signals';
import { LIMITS } from '@spillway/shared/limits';
import { cleanName } from '@spillway/shared/names';
import { DEFAULT_RULES, type OwnerRules } from '@spillway/shared/sync/protocol/access';
import type { JSX } from 'preact';
import { ChallengeEditor, type EditorDeps } from '../../challenges/editor';
import { api, type WorldChanges } from '../../session/requests';
import type { Status } from '../../state/status';
import { useAsyncAction } from '../widgets/async-action';
import { Choice } from '../widgets/controls';
import { panelState } from '../widgets/panel-state';
import { Checkpoints, type CheckpointsDeps } from './checkpoints';
import { Groups, type GroupsDeps } from './groups';
import { Visitors, type VisitorsDeps } from './visitors';

interface RulesDeps {
  readonly secret: string;
  readonly status: Status;
}

export type OwnerPanelDeps = RulesDeps & VisitorsDeps & GroupsDeps & CheckpointsDeps & EditorDeps;

const SECTIONS = { Rules, Players: Visitors, Groups, Checkpoints, Challenge: ChallengeEditor };

const RULES: Record<keyof OwnerRules, [label: string, help: string]> = {
  frozen: ['Freeze editing', 'Others can only look, measure and talk. The water runs on.'],
  settingsLocked: ['Lock the settings', 'Only you change the weather, the physics and the clock.'],
  chatOff: ['Switch chat off', 'Only you can write.'],
};

const section = signal<keyof typeof SECTIONS>('Rules');

export function OwnerPanel({ game }: { game: OwnerPanelDeps }): JSX.Element {
  const Section = SECTIONS[section.value];
  return (
    <>
      <Choice
        label="Section"
        value={section.value}
        options={{
          Rules: 'Rules',
          Players: 'Players',
          Groups: 'Groups',
          Checkpoints: 'Checkpoints',
          Challenge: 'Challenge',
        }}
        onChoose={(chosen) => (section.value = chosen)}
      />
      <Section game={game} />
    </>
  );
}

function Rules({ game }: { game: RulesDeps }): JSX.Element {
  const asyncAction = useAsyncAction('rules');
  // A checkbox shows the value that was asked for until the server has answered.
  const asked = panelState<Partial<OwnerRules>[]>('rules asked for', []);
  const rules = Object.assign(
    {},
    game.status.permissions.value?.rules ?? DEFAULT_RULES,
    ...asked.value,
  ) as OwnerRules;
  const change = (changes: Partial<OwnerRules>): void => {
    asked.value = [...asked.value, changes];
    asyncAction.queue(() => update(game, changes).finally(() => (asked.value = asked.value.slice(1))));
  };
  return (
    <>
      <WorldName game={game} />
      {(Object.keys(RULES) as (keyof OwnerRules)[]).map((rule) => (
        <label key={rule} class="switch explained" aria-busy={asked.value.some((changes) => rule in changes)}>
          <input
            type="checkbox"
            checked={rules[rule]}
            onChange={(event) => change({ [rule]: event.currentTarget.checked })}
          />
          <span>
            {RULES[rule][0]} <span class="quiet">{RULES[rule][1]}</span>
          </span>
        </label>
      ))}
      {asyncAction.problem}
    </>
  );
}

/** The field for the world's name. The typed text and a Rename button stay until the server has accepted the name. */
function WorldName({ game }: { game: RulesDeps }): JSX.Element {
  const { name } = game.status;
  const asyncAction = useAsyncAction('name');
  const draft = panelState<string | null>('world name', null);
  const rename = (event: Event): void => {
    event.preventDefault();
    asyncAction.run(async () => {
      const typed = draft.value;
      const cleaned = cleanName(typed ?? '');
      if (cleaned && cleaned !== name) await update(game, { name: cleaned });
      if (draft.value === typed) draft.value = null;
    });
  };
  return (
    <form class="field" onSubmit={rename}>
      <label for="world-name">Name of the world</label>
      <div class="row link">
        <input
          id="world-name"
          type="text"
          value={draft.value ?? name}
          maxLength={LIMITS.nameLength}
          onInput={(event) => (draft.value = event.currentTarget.value)}
          onChange={rename}
        />
        {draft.value !== null && <button class="primary">Rename</button>}
      </div>
      {asyncAction.problem}
    </form>
  );
}

async function update({ status, secret }: RulesDeps, changes: WorldChanges): Promise<void> {
  const { name, role, rules } = await api.update(secret, changes);
  status.permissions.value = { name, role, rules };
}

import { signal } from '@preact/signals';
import { LIMITS } from '@spillway/shared/limits';
import { type HouseRules, OPEN_HOUSE } from '@spillway/shared/sync/house';
import type { JSX } from 'preact';
import type { Game } from '../../app/game';
import { api } from '../../app/requests';
import { cleanName } from '../../app/wording';
import { Choice } from '../controls';
import { useErrand } from '../errand';
import { Checkpoints } from './checkpoints';
import { Groups } from './groups';
import { Visitors } from './visitors';

const SECTIONS = { Rules, Players: Visitors, Groups, Checkpoints };

const RULES: Record<keyof HouseRules, [label: string, help: string]> = {
  frozen: ['Freeze editing', 'Others can only look, measure and talk. The water runs on.'],
  settingsLocked: ['Lock the settings', 'Only you change the weather, the physics and the clock.'],
  chatOff: ['Switch chat off', 'Only you can write.'],
};

const section = signal<keyof typeof SECTIONS>('Rules');

export function OwnerPanel({ game }: { game: Game }): JSX.Element {
  const Section = SECTIONS[section.value];
  return (
    <>
      <Choice
        label="Section"
        value={section.value}
        options={{ Rules: 'Rules', Players: 'Players', Groups: 'Groups', Checkpoints: 'Checkpoints' }}
        onChoose={(chosen) => (section.value = chosen)}
      />
      <Section game={game} />
    </>
  );
}

function Rules({ game: { status, secret } }: { game: Game }): JSX.Element {
  const { name = '', rules = OPEN_HOUSE } = status.standing.value ?? {};
  const errand = useErrand();
  const update = (changes: Parameters<typeof api.update>[1]): void =>
    errand.queue(async () => {
      const { name, role, rules } = await api.update(secret, changes);
      status.standing.value = { name, role, rules };
    });
  const rename = (input: HTMLInputElement): void => {
    const typed = cleanName(input.value);
    if (typed) update({ name: typed });
    else input.value = name;
  };
  return (
    <>
      <label class="field">
        Name of the world
        <input
          key={name}
          type="text"
          defaultValue={name}
          maxLength={LIMITS.nameLength}
          onChange={(event) => rename(event.currentTarget)}
        />
      </label>
      {(Object.keys(RULES) as (keyof HouseRules)[]).map((rule) => (
        <label key={rule} class="switch explained">
          <input
            type="checkbox"
            checked={rules[rule]}
            onChange={(event) => update({ [rule]: event.currentTarget.checked })}
          />
          <span>
            {RULES[rule][0]} <span class="quiet">{RULES[rule][1]}</span>
          </span>
        </label>
      ))}
      {errand.problem}
    </>
  );
}

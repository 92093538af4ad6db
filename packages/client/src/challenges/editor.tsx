/** The section of the Owner panel that turns a world into a challenge, and changes its rules. */
import { useSignal } from '@preact/signals';
import type { ChallengeRules, Prices } from '@spillway/shared/challenges/challenge';
import { capitalized } from '@spillway/shared/challenges/goals/goal-spec';
import type { Goal } from '@spillway/shared/challenges/goals/goals';
import { LIMITS } from '@spillway/shared/limits';
import { sizeOfBox } from '@spillway/shared/vector';
import { X } from 'lucide-preact';
import type { ComponentChildren, JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import type { CommandSender } from '../session/command-sender';
import { api } from '../session/requests';
import type { Status } from '../state/status';
import type { ViewState } from '../state/view-state';
import type { ToolController } from '../tools/tool-controller';
import { useAsyncAction } from '../ui/widgets/async-action';
import { IconButton, StopSlider } from '../ui/widgets/controls';
import { NumberField } from '../ui/widgets/number-field';
import { panelState } from '../ui/widgets/panel-state';
import { FloodFields, type FloodFieldsDeps } from './flood-fields';
import { markingTool, type MarkName, MARKS } from './marking';

export interface EditorDeps extends CommandSender, FloodFieldsDeps {
  readonly secret: string;
  readonly status: Status;
  readonly viewState: ViewState;
  readonly tools: Pick<ToolController, 'borrowed'>;
}

interface FieldsProps {
  game: EditorDeps;
  rules: ChallengeRules;
  change: (changes: Partial<ChallengeRules>) => void;
}

const START_CHECKPOINT = 'Start of the challenge';
const DEPTHS = [0.05, 0.1, 0.2, 0.3, 0.5, 1, 2, 3, 5, 10];

/** The kinds of work that one checkbox allows, with the prices that it gives them. */
const ALLOWANCES: Record<string, Prices> = {
  Build: { build: 1 },
  Dig: { dig: 1 },
  Sand: { sand: 0.5, scoop: 0.5, packed: 0.5 },
};

function starsFor(budget: number): ChallengeRules['stars'] {
  return [Math.round(0.75 * budget), Math.round(0.5 * budget)];
}

function blankRules(title: string): ChallengeRules {
  const budget = 1000;
  const prices = { build: 1, dig: 1, fixtures: { gauge: 0 } };
  return {
    title,
    brief: '',
    budget,
    stars: starsFor(budget),
    prices,
    protect: [],
    release: {},
    seconds: 60,
    goals: [],
  };
}

export function ChallengeEditor({ game }: { game: EditorDeps }): JSX.Element {
  const { status, challenge: session, tools } = game;
  const asyncAction = useAsyncAction('challenge');
  const current = status.challenge.value;
  // Unsaved changes outlast the panel, and a challenge's rules outlast the challenge.
  const unsaved = panelState<ChallengeRules | null>('challenge rules', null);
  const latest = (): ChallengeRules =>
    unsaved.value ?? status.challenge.value?.rules ?? blankRules(status.name);
  const rules = latest();
  const change = (changes: Partial<ChallengeRules>): void =>
    void (unsaved.value = { ...latest(), ...changes });
  const mark = useSignal<MarkName | null>(null);
  const marking = tools.borrowed.value && mark.value;

  useEffect(() => void (session.draft.value = rules), [unsaved.value, current?.rules]);
  useEffect(() => () => void (session.draft.value = tools.borrowed.value = null), []);

  const chooseMark = (name: MarkName): void => {
    mark.value = name;
    tools.borrowed.value =
      marking === name
        ? null
        : markingTool(name, (edit) => {
            try {
              change(edit(latest()));
            } catch (error) {
              status.notify((error as Error).message);
            }
          });
  };
  const save = async (): Promise<void> => {
    if (rules.goals.length === 0) throw new Error('Mark a place to keep dry or to get wet first.');
    if (status.connection.value !== 'connected') throw new Error('This waits until the connection is back.');
    const command = (await import('./check-rules')).commandFor(rules);
    if (current && current.phase !== 'building') await game.send({ tool: 'retry' });
    if (!(await game.send(command))) return;
    unsaved.value = null;
    game.viewState.panel.value = null;
    if (current) return;
    await api.keepCheckpoint(game.secret, START_CHECKPOINT);
    status.notify(
      `Try it. To clear your own building before you share it, restore the checkpoint “${START_CHECKPOINT}”.`,
    );
  };
  const end = async (): Promise<void> => {
    unsaved.value = rules;
    // Otherwise free play would begin with the run's flood and damage.
    if (current?.phase !== 'building') await game.send({ tool: 'retry' });
    await game.send({ tool: 'endChallenge' });
  };
  const props = { game, rules, change };
  return (
    <>
      <p class="quiet">
        {current
          ? 'Saving changes keeps the building, and clears the best result. The link, copies and a .spillway file all carry the challenge.'
          : 'The world as it is now becomes the start. Mark a goal, and choose what Release lets loose.'}
      </p>
      <div class="row marks" role="group" aria-label="Marks">
        {(Object.keys(MARKS) as MarkName[]).map((name) => {
          const { icon, label, help } = MARKS[name];
          return (
            <IconButton
              key={name}
              {...{ icon, label, help }}
              text={label}
              pressed={marking === name}
              onClick={() => chooseMark(name)}
            />
          );
        })}
      </div>
      {marking && <p class="denial">{MARKS[marking].help}</p>}
      <MarkList {...props} />
      <FloodFields {...props} />
      <BudgetFields {...props} />
      <label class="field">
        Title
        <input
          type="text"
          value={rules.title}
          maxLength={LIMITS.nameLength}
          onInput={(event) => change({ title: event.currentTarget.value })}
        />
      </label>
      <label class="field">
        Brief
        <textarea
          rows={2}
          value={rules.brief}
          maxLength={LIMITS.challenge.briefLength}
          placeholder="What is coming, and what must players do?"
          onInput={(event) => change({ brief: event.currentTarget.value })}
        />
      </label>
      {asyncAction.problem}
      <button class="primary save-challenge" onClick={() => asyncAction.run(save)}>
        {current ? 'Save and try it' : 'Make it a challenge'}
      </button>
      {current && (
        <button class="plain" onClick={() => asyncAction.run(end)}>
          Back to free play
        </button>
      )}
    </>
  );
}

function MarkList({ game: { units }, rules, change }: FieldsProps): JSX.Element {
  const { goals, protect, release } = rules;
  const setGoal = (at: number, goal: Goal | null): void =>
    change({ goals: goals.flatMap((each, i) => (i === at ? (goal ?? []) : each)) });
  const entry = (
    label: string,
    remove: () => void,
    content: ComponentChildren = capitalized(label),
  ): JSX.Element => (
    <li class="row spread">
      {content}
      <IconButton icon={X} label={`Remove ${label}`} onClick={remove} />
    </li>
  );
  const named = (prefix: string, name: string, rename: (name: string) => void): JSX.Element => (
    <label class="field row">
      {prefix}
      <input
        type="text"
        value={name}
        maxLength={LIMITS.nameLength}
        onInput={(event) => rename(event.currentTarget.value)}
      />
    </label>
  );
  return (
    <ul class="mark-list">
      {goals.map((goal, at) => {
        if (goal.kind === 'dry')
          return goal.places.map((place, i) => {
            const setPlaces = (places: typeof goal.places): void =>
              setGoal(at, places.length > 0 ? { ...goal, places } : null);
            return entry(
              place.name,
              () => setPlaces(goal.places.toSpliced(i, 1)),
              named('Keep dry', place.name, (name) => setPlaces(goal.places.with(i, { ...place, name }))),
            );
          });
        if (goal.kind !== 'wet') return entry(`the goal “${goal.kind}”`, () => setGoal(at, null));
        return [
          entry(
            goal.name,
            () => setGoal(at, null),
            named('Get wet', goal.name, (name) => setGoal(at, { ...goal, name })),
          ),
          <li key="depth">
            <StopSlider
              label="Depth"
              value={goal.depth}
              stops={DEPTHS}
              text={units.formatDepth(goal.depth)}
              onInput={(depth) => setGoal(at, { ...goal, depth })}
            />
          </li>,
        ];
      })}
      {protect.map((box, i) =>
        entry(`protected ground, ${sizeOfBox(box)[0]} × ${sizeOfBox(box)[2]}`, () =>
          change({ protect: protect.toSpliced(i, 1) }),
        ),
      )}
      {release.scoops?.map((_, i, scoops) =>
        entry(`notch ${i + 1}`, () => change({ release: { ...release, scoops: scoops.toSpliced(i, 1) } })),
      )}
    </ul>
  );
}

function BudgetFields({ rules: { budget, stars, prices }, change }: FieldsProps): JSX.Element {
  const whole = (value = 0): number => Math.max(0, Math.round(value));
  const without = <Table extends object>(table: Table, removed: object): Table =>
    Object.fromEntries(Object.entries(table).filter(([name]) => !(name in removed))) as Table;
  const { fixtures = {} } = prices;
  const checkbox = (label: string, isOn: boolean, on: Prices, off: Prices): JSX.Element => (
    <label key={label} class="switch">
      <input type="checkbox" checked={isOn} onChange={() => change({ prices: isOn ? off : on })} />
      {label}
    </label>
  );
  const gate = { gate: 20 };
  return (
    <>
      <h2>Players may use</h2>
      <div class="row spread">
        {Object.entries(ALLOWANCES).map(([label, works]) =>
          checkbox(
            label,
            Object.keys(works).some((work) => work in prices),
            { ...prices, ...works },
            without(prices, works),
          ),
        )}
        {checkbox(
          'Gates',
          'gate' in fixtures,
          { ...prices, fixtures: { ...fixtures, ...gate } },
          { ...prices, fixtures: without(fixtures, gate) },
        )}
      </div>
      <div class="row even">
        <NumberField
          label="Budget"
          value={budget}
          onChange={(value) => change({ budget: whole(value), stars: starsFor(whole(value)) })}
        />
        <NumberField
          label="2 stars up to"
          value={stars[0]}
          onChange={(value) => change({ stars: [whole(value), stars[1]] })}
        />
        <NumberField
          label="3 stars up to"
          value={stars[1]}
          onChange={(value) => change({ stars: [stars[0], whole(value)] })}
        />
      </div>
    </>
  );
}

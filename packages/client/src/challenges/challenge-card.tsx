import { useSignal } from '@preact/signals';
import type { Challenge, Prices, Work } from '@spillway/shared/challenges/challenge';
import { CHALLENGE_CATALOG, CHALLENGE_NAMES } from '@spillway/shared/challenges/levels/catalog';
import { type ChallengeStatus, statusOf } from '@spillway/shared/challenges/status';
import { formatCount } from '@spillway/shared/refusal';
import type { Replica } from '@spillway/shared/sync/replica/replica';
import { Info } from 'lucide-preact';
import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import type { Engine } from '../engine/engine';
import type { CommandSender } from '../session/command-sender';
import type { OptimisticSettings } from '../state/optimistic-settings';
import type { Status } from '../state/status';
import type { ToolController } from '../tools/tool-controller';
import { useAsyncAction } from '../ui/widgets/async-action';
import { IconButton, usePolled } from '../ui/widgets/controls';
import type { ChallengeSession } from './challenge-session';
import { formatCountdown, GoalList, Meter } from './score';
import { bestStars, builtInOf, Stars } from './stars';
import { StartButton } from './start-button';

export interface ChallengeCardDeps extends CommandSender {
  readonly status: Status;
  readonly challenge: ChallengeSession;
  readonly optimistic: OptimisticSettings;
  readonly replica: Pick<Replica<Engine>, 'world'>;
  readonly tools: Pick<ToolController, 'strokesMade'>;
}

interface Props {
  game: ChallengeCardDeps;
  challenge: Challenge;
  report: ChallengeStatus;
}

const FAST_SPEED = 8;
/** After a change of phase its buttons wait this long, so that a click meant for the last phase presses none of them. */
const SETTLE_MS = 700;

const WORK_NAMES: Record<Work, string> = {
  build: 'building',
  dig: 'digging',
  sand: 'sand',
  scoop: 'scooping',
  packed: 'packing',
  grass: 'grass',
};

/** The brief, the budget, the score and the verdict, each in the phase that needs it. */
export function ChallengeCard({ game }: { game: ChallengeCardDeps }): JSX.Element | null {
  const [challenge, report] = [game.status.challenge.value, game.challenge.report.value];
  // The brief folds away once the player has begun, unless they have chosen otherwise.
  const isBriefChosen = useSignal<boolean | null>(null);
  const hasBegun = useSignal(false);
  useEffect(() => {
    // Folding moves the world on a phone, so it waits for the end of a stroke, or for a click on the toolbar.
    const notice = ({ type, target }: Event): void => {
      if (!game.status.phase.peek()) return;
      const isOnToolbar = type === 'click' && target instanceof Element && target.closest('.dock') !== null;
      if (isOnToolbar || game.tools.strokesMade.peek() > 0) hasBegun.value = true;
    };
    const listening = new AbortController();
    for (const type of ['pointerup', 'click']) addEventListener(type, notice, { signal: listening.signal });
    return () => listening.abort();
  }, []);
  if (!challenge || !report) return null;
  const { phase, title, brief } = report;
  const showsBrief = isBriefChosen.value ?? (phase === 'building' && !hasBegun.value && report.tries === 0);
  const Phase = { building: Building, running: Running, won: Verdict, lost: Verdict }[phase];
  return (
    <section class={`panel card challenge ${phase}`} aria-label="Challenge">
      <div class="row spread">
        <h2>
          <bdi>{title}</bdi>
        </h2>
        <IconButton
          icon={Info}
          label="Brief and prices"
          pressed={showsBrief}
          onClick={() => (isBriefChosen.value = !showsBrief)}
        />
      </div>
      {showsBrief && (
        <div class="brief">
          <p dir="auto">{brief}</p>
          <p class="quiet">{describePrices(challenge.rules.prices)}</p>
          <p class="quiet mouse-only">Right-drag turns, and the wheel zooms.</p>
        </div>
      )}
      <Phase key={phase} {...{ game, challenge, report }} />
    </section>
  );
}

function describePrices({ fixtures = {}, ...works }: Prices): string {
  const list = (prices: [string, number][]): string =>
    prices.map(([name, price]) => `${name} ${price || 'free'}`).join(', ');
  const [perVoxel, each] = [
    list(Object.entries(works).map(([work, price]) => [WORK_NAMES[work as Work], price])),
    list(Object.entries(fixtures).filter(([, price]) => price > 0)),
  ];
  return `${perVoxel && `Prices for a voxel: ${perVoxel}. `}${each && `To place: ${each}. `}Striped ground is protected.`;
}

function Building({ game, challenge, report }: Props): JSX.Element {
  const { spent, budget, best } = report;
  const [two, three] = challenge.rules.stars;
  const cost = game.challenge.price.value?.cost ?? 0;
  return (
    <>
      <GoalList report={report} />
      <div class="budget">
        <p class="row spread">
          <span>
            Spent <b>{formatCount(spent)}</b> of {formatCount(budget)}
          </span>
          <span class="quiet">{formatCount(Math.max(0, budget - spent))} left</span>
        </p>
        <Meter share={spent / budget} change={cost / budget} />
        <p class="row spread quiet">
          <span>
            <Stars stars={3} /> up to {formatCount(three)}
          </span>
          <span>
            <Stars stars={2} /> up to {formatCount(two)}
          </span>
        </p>
      </div>
      {best && <Best best={best} />}
      <div class="row even actions">
        <PhaseButton game={game} tool="release" text="Release" isPrimary />
      </div>
    </>
  );
}

function Running({ game, report }: Props): JSX.Element {
  const { replica, optimistic, status } = game;
  const elapsed = usePolled(() => (replica.world && statusOf(replica.world))?.elapsed, 200) ?? 0;
  const { speed } = optimistic.settings.value;
  const [text, next] =
    speed === 0 ? ['Play', 1] : speed < FAST_SPEED ? ['Fast forward', FAST_SPEED] : ['Normal speed', 1];
  return (
    <>
      <GoalList report={report} />
      <div class="budget">
        <p role="timer">
          <b>{formatCountdown({ ...report, elapsed })}</b> left
        </p>
        <Meter share={elapsed / report.seconds} />
      </div>
      <div class="row even actions">
        <PhaseButton game={game} tool="retry" text="Retry" />
        {!status.whyNoRight('configure') && (
          <button class="plain" onClick={() => optimistic.configure({ speed: next })}>
            {text}
          </button>
        )}
      </div>
    </>
  );
}

function Verdict({ game, challenge, report }: Props): JSX.Element {
  const { phase, verdict, stars, spent, best } = report;
  const isWon = phase === 'won';
  const spec = game.status.spec.value;
  const builtIn = spec && builtInOf(spec);
  const at = builtIn ? CHALLENGE_NAMES.indexOf(builtIn) : -1;
  const others = builtIn ? [...CHALLENGE_NAMES.slice(at + 1), ...CHALLENGE_NAMES.slice(0, at)] : [];
  const next = isWon ? others.find((name) => !bestStars.value[name]) : undefined;
  const toNextStar = challenge.rules.stars.at(stars - 1);
  return (
    <>
      <div class="verdict" role="status">
        <p class="row spread">
          <b>{isWon ? 'You did it' : 'Not this time'}</b>
          <Stars stars={stars} />
        </p>
        <p dir="auto">{verdict}</p>
        <p class="quiet">
          {isWon
            ? `It cost ${formatCount(spent)}.${toNextStar === undefined ? '' : ` Do it for ${formatCount(toNextStar)} to get another star.`}`
            : 'Retry puts the water back, and keeps what you built.'}
        </p>
      </div>
      {best && (!isWon || best.spent < spent) && <Best best={best} />}
      <div class="row even wrap actions">
        <PhaseButton game={game} tool="retry" text="Retry" isPrimary={!next} />
        {next && <StartButton challenge={next} text={`Next: ${CHALLENGE_CATALOG[next].title}`} />}
      </div>
    </>
  );
}

function Best({ best }: { best: NonNullable<ChallengeStatus['best']> }): JSX.Element {
  return (
    <p class="quiet">
      Best so far: <Stars stars={best.stars} /> for {formatCount(best.spent)}
    </p>
  );
}

interface PhaseButtonProps {
  game: ChallengeCardDeps;
  tool: 'release' | 'retry';
  text: string;
  isPrimary?: boolean;
}

/** Changes the phase for everybody. Offline it is disabled, as the command would arrive at a moment that nobody chose. */
function PhaseButton({ game, tool, text, isPrimary }: PhaseButtonProps): JSX.Element | null {
  const { status } = game;
  const asyncAction = useAsyncAction();
  const isSettled = useSignal(false);
  useEffect(() => {
    const timer = setTimeout(() => (isSettled.value = true), SETTLE_MS);
    return () => clearTimeout(timer);
  }, []);
  if (status.whyNoRight('edit')) return null;
  const isOffline = status.connection.value !== 'connected';
  return (
    <button
      class={isPrimary ? 'primary' : 'plain'}
      disabled={isOffline || !isSettled.value || asyncAction.isBusy}
      title={isOffline ? 'This waits until the connection is back' : 'For everybody in this world'}
      onClick={() => asyncAction.run(() => game.send({ tool }))}
    >
      {text}
    </button>
  );
}

/** Shows the results of a class's groups side by side, large enough for a projector. */
import { useSignal } from '@preact/signals';
import type { ChallengeStatus } from '@spillway/shared/challenges/status';
import { formatCount } from '@spillway/shared/refusal';
import type { ChallengeInfo } from '@spillway/shared/routes';
import { X } from 'lucide-preact';
import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import { api, isDeadLink } from '../session/requests';
import { bestLink, type RecentWorld } from '../storage/recent-worlds';
import { count } from '../text/wording';
import { IconButton, usePolled } from '../ui/widgets/controls';
import { Dialog } from '../ui/widgets/dialog';
import { formatCountdown, GoalList, Meter } from './score';
import { Stars } from './stars';

const POLL_MS = 1500;
/** A world that nobody has open cannot change by play, so its stored result is read only once in this many polls. */
const POLLS_PER_READ = 80;
/** With more groups than this, a card has no room for its verdict. */
const MAX_WITH_VERDICTS = 8;

type Result = Partial<ChallengeInfo> & { problem?: string };

export function Board({
  title,
  groups,
  onClose,
}: {
  title: string;
  groups: RecentWorld[];
  onClose: () => void;
}): JSX.Element {
  const results = useSignal<Record<string, Result>>({});
  const costs = Object.values(results.value).flatMap(({ challenge }) => challenge?.best?.spent ?? []);
  const columns = groups.length <= 3 ? groups.length : Math.ceil(Math.sqrt(1.5 * groups.length));
  return (
    <Dialog label="Results" class="board" onClose={onClose}>
      <IconButton icon={X} label="Close" onClick={onClose} />
      <h2>
        <bdi>{title}</bdi>
      </h2>
      <ul
        class="groups results"
        style={{ '--columns': groups.length === 4 ? 2 : columns, '--count': groups.length }}
      >
        {groups.map((group) => (
          <GroupResult
            key={group.id}
            group={group}
            result={results.value[group.id] ?? {}}
            cheapest={Math.min(...costs)}
            hasVerdict={groups.length <= MAX_WITH_VERDICTS}
            onResult={(result) =>
              (results.value = { ...results.peek(), [group.id]: { ...results.peek()[group.id], ...result } })
            }
          />
        ))}
      </ul>
    </Dialog>
  );
}

interface GroupProps {
  group: RecentWorld;
  result: Result;
  /** The cost of the cheapest win of any group. */
  cheapest: number;
  hasVerdict: boolean;
  onResult: (changes: Result) => void;
}

function describePhase(report: ChallengeStatus): string {
  return { building: 'Building', running: `${formatCountdown(report)} left`, won: 'Won', lost: 'Lost' }[
    report.phase
  ];
}

function GroupResult({ group, result, cheapest, hasVerdict, onResult }: GroupProps): JSX.Element {
  const pollsUntilRead = useRef(0);
  usePolled(async () => {
    try {
      const info = await api.challenge(bestLink(group).secret, pollsUntilRead.current-- > 0);
      // A world that was open may have changed just before it closed.
      if (info.isOpen) pollsUntilRead.current = 0;
      else if (info.challenge !== undefined) pollsUntilRead.current = POLLS_PER_READ;
      onResult({ ...info, problem: undefined });
    } catch (error) {
      onResult({ problem: isDeadLink(error) ? 'Its link no longer works' : 'No answer. Trying again…' });
    }
  }, POLL_MS);

  const { challenge: report, players = 0, problem } = result;
  const isLeader = report?.best?.spent === cheapest;
  return (
    <li class={`${report?.phase ?? ''} ${isLeader ? 'leader' : ''}`} aria-label={group.name}>
      <h3>
        <bdi>{group.name.replace(/^.*, group (?=\d+$)/, 'Group ')}</bdi>
      </h3>
      {report && (
        <>
          <Stars stars={report.best?.stars ?? 0} />
          <p>
            {report.best
              ? `${isLeader ? 'Cheapest win' : 'Best win'}: ${formatCount(report.best.spent)}`
              : 'No win yet'}
          </p>
          <p class="row spread now">
            <b>{describePhase(report)}</b>
            {`${formatCount(report.spent)} of ${formatCount(report.budget)}`}
          </p>
          <Meter share={report.spent / report.budget} />
          {hasVerdict && report.verdict ? (
            <p dir="auto">{report.verdict}</p>
          ) : (
            report.phase !== 'building' && <GoalList report={report} />
          )}
        </>
      )}
      {report === null && <p>This world is not a challenge.</p>}
      <p class={problem ? 'error' : 'footer'}>
        {problem ??
          (report &&
            `${players > 0 ? count(players, 'player') : 'Nobody here'} · ${report.tries} ${report.tries === 1 ? 'try' : 'tries'}`)}
      </p>
    </li>
  );
}

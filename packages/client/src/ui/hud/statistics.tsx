import type { Replica } from '@spillway/shared/sync/replica/replica';
import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import type { Engine } from '../../engine/engine';
import { EFFECTS } from '../../render/quality/effects';
import { QUALITY_LABELS } from '../../render/quality/quality-choice';
import type { Stage } from '../../render/stage';
import type { WorldView } from '../../render/world-view';
import type { ViewState } from '../../state/view-state';
import { formatNumber } from '../../text/units';
import { Card, Facts, usePolled } from '../widgets/controls';

export interface StatisticsDeps {
  readonly viewState: ViewState;
  readonly stage: Stage | null;
  readonly view: WorldView | null;
  readonly replica: Pick<Replica<Engine>, 'stats' | 'watching' | 'world'>;
}

export function Statistics({ game }: { game: StatisticsDeps }): JSX.Element {
  const last = useRef<{ ms: number; frames: number; bytes: number } | null>(null);
  const facts = usePolled(() => {
    const { stage, view, replica } = game;
    const { bytes, snapshots, awakeTiles } = replica.stats;
    const now = { ms: performance.now(), frames: stage?.framesDrawn ?? 0, bytes };
    const before = last.current ?? now;
    last.current = now;
    const [ms, frames] = [now.ms - before.ms, now.frames - before.frames];
    const drawn = stage?.lastDrawn;
    return {
      'Frame time': frames > 0 ? `${formatNumber(ms / frames)} ms` : 'idle',
      Drawn: `${formatNumber(drawn?.triangles ?? 0)} triangles in ${formatNumber(drawn?.drawCalls ?? 0)} calls`,
      Quality: stage ? describeQuality(stage) : '',
      Pixels: `${Math.round(100 * (stage?.level.pixelShare ?? 1))}%`,
      'Back end': replica.watching
        ? 'the server'
        : stage?.graphics.backend === 'WebGPU'
          ? 'WebGPU'
          : 'worker and WebGL2',
      'Awake tiles': `${awakeTiles} of ${replica.world?.grid.tileCount ?? 0}`,
      'Room for particles': formatNumber(view?.animator.budget.count ?? 0),
      Received: `${formatNumber(bytes / 1000)} kB, ${formatNumber(ms > 0 ? (bytes - before.bytes) / ms : 0, 2)} kB/s`,
      Repairs: snapshots.repair,
      'Skips ahead': snapshots.skip,
    };
  }, 1000);
  return (
    <Card title="Statistics" onClose={() => (game.viewState.statistics.value = false)}>
      <Facts facts={facts ?? {}} />
    </Card>
  );
}

function describeQuality({ graphics: { choice, quality }, level }: Stage): string {
  const label = QUALITY_LABELS[quality.plain ? 'low' : choice.name.value];
  return `${label}, ${EFFECTS.length - level.dropped} of ${EFFECTS.length} effects`;
}

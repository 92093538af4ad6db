import { readingsOf, type Run } from '@spillway/shared/fixtures/gauges';
import type { JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import uPlot from 'uplot';
import 'uplot/dist/uPlot.min.css';
import type { Game } from '../app/game';
import { toCsv } from '../app/gauge-csv';
import { formatNumber } from '../app/measures';
import { save } from '../files/save';
import { Choice, usePolled } from './controls';
import { dischargeAxis } from './discharge-axis';
import { panelState } from './panel-state';

const NOW_COLOR = '#1273b8';
const BEFORE_COLOR = '#d9824b';

/** A gauge's curves: of the last ten minutes, or of a storm over the one before. */
export function GaugeChart({ game, id }: { game: Game; id: string }): JSX.Element | null {
  const { measures } = game;
  const chosen = panelState<'storm' | 'recent'>(`curves of ${id}`, 'storm');
  const log = usePolled(() => {
    const latest = game.replica.world?.logbooks.get(id);
    return latest && { ...latest };
  }, 500);
  if (!log) return null;

  const showsStorm = chosen.value === 'storm' && log.storm !== null;
  const runs: (Run | null)[] = showsStorm
    ? [log.storm, log.lastStorm]
    : [{ start: log.recent.at(0)?.[0] ?? 0, samples: log.recent }, null];
  const [now, before] = runs.map(readingsOf);
  const latest = readingsOf({ start: 0, samples: log.recent.slice(-1) }).at(0);
  const flow = dischargeAxis(
    measures,
    [...now, ...before].map(({ discharge }) => discharge),
  );
  const peakOf = (readings: typeof now): string => {
    const peak = readings.reduce((most, each) => (each.discharge > most.discharge ? each : most));
    return `${flow.format(peak.discharge)} at ${Math.round(peak.seconds)} s`;
  };
  const download = (): void => save(new Blob([toCsv(log, measures)], { type: 'text/csv' }), `${id}.csv`);
  return (
    <>
      {log.storm && (
        <Choice
          label="Curves"
          value={chosen.value}
          options={{ storm: 'Storm', recent: 'Last ten minutes' }}
          onChoose={(value) => (chosen.value = value)}
        />
      )}
      <Curve
        key={flow.unit}
        title="Discharge"
        reading={latest && flow.format(latest.discharge)}
        floor={0}
        least={flow.least}
        series={[now, before].map((run) => run.map(({ discharge }) => flow.place(discharge)))}
      />
      <Curve
        title="Level"
        reading={latest && measures.formatHeight(latest.level)}
        least={0.2 * measures.metresPerLayer}
        series={[now, before].map((run) => run.map(({ level }) => measures.height(level)))}
      />
      {showsStorm && now.length > 0 && (
        <p class="key" style={{ borderColor: NOW_COLOR }}>
          This storm: peak {peakOf(now)}
        </p>
      )}
      {before.length > 0 && (
        <p class="key" style={{ borderColor: BEFORE_COLOR }}>
          Last storm: peak {peakOf(before)}
        </p>
      )}
      <button class="plain" onClick={download}>
        Save as CSV
      </button>
    </>
  );
}

function sizeOf({ clientWidth, clientHeight }: HTMLElement): { width: number; height: number } {
  return { width: clientWidth, height: clientHeight };
}

interface CurveProps {
  title: string;
  reading?: string;
  /** A value for each second: now, and before. */
  series: number[][];
  /** Where the axis starts, if not at the lowest value; and the least that it spans, so that a ripple is no flood. */
  floor?: number;
  least: number;
}

/** Its axis is set up once, so another `floor` or `least` needs another `key`. */
function Curve({ title, reading, series: [now, before], floor, least }: CurveProps): JSX.Element {
  const holder = useRef<HTMLDivElement>(null);
  const plot = useRef<uPlot | null>(null);
  useEffect(() => {
    const element = holder.current as HTMLElement;
    const axis = {
      font: '11px system-ui',
      stroke: '#586876',
      ticks: { show: false },
      grid: { stroke: '#1f2d3814', width: 1 },
      gap: 2,
    };
    const options: uPlot.Options = {
      ...sizeOf(element),
      // The last label is centred on the end of the axis, so half of it needs room on the right.
      padding: [6, 20, 0, 0],
      legend: { show: false },
      cursor: { show: false },
      scales: {
        x: { time: false },
        y: {
          range: (_, min, max) => [floor ?? min, Math.max(max + 0.05 * (max - min), (floor ?? min) + least)],
        },
      },
      axes: [
        { ...axis, size: 18, gap: 5, values: (_, values) => values.map((seconds) => `${seconds} s`) },
        {
          ...axis,
          size: (_, labels: string[] | null) =>
            Math.max(42, ...(labels ?? []).map(({ length }) => 7 * length + 2)),
          space: 22,
          values: (_, values) => values.map((value) => formatNumber(value, 4)),
        },
      ],
      series: [
        {},
        { stroke: BEFORE_COLOR, width: 1.5, dash: [5, 3], points: { show: false } },
        { stroke: NOW_COLOR, width: 2, points: { show: false } },
      ],
    };
    plot.current = new uPlot(options, [[], [], []], element);
    const observer = new ResizeObserver(() => plot.current?.setSize(sizeOf(element)));
    observer.observe(element);
    return () => {
      observer.disconnect();
      plot.current?.destroy();
    };
  }, []);
  useEffect(() => {
    const seconds = Array.from({ length: Math.max(now.length, before.length, 30) }, (_, i) => i + 1);
    plot.current?.setData([
      seconds,
      ...[before, now].map((values) => seconds.map((_, i) => values.at(i) ?? null)),
    ]);
  });
  return (
    <figure>
      <figcaption class="row spread">
        {title} <b>{reading ?? 'waiting for the water to move'}</b>
      </figcaption>
      <div ref={holder} class="chart" />
    </figure>
  );
}

import type { Signal } from '@preact/signals';
import { clamp } from '@spillway/shared/vector';
import type { JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import uPlot from 'uplot';
import { formatNumber, type Units } from '../text/units';
import { AXIS, usePlot } from '../ui/widgets/plot';
import { COLORS, paintCutting } from './cutting';
import { heightRange, type Range } from './height-range';
import { areJoined, isBrink, type Sample } from './profile';
import type { TheoryCurve } from './flume/comparison';

/** The width of the vertical axes and the room at the right, in pixels. Both plots have the same, so they line up. */
const [LEFT, RIGHT] = [58, 16];
/** The Froude axis is logarithmic, with 1 in its middle. Values past its ends, as at a thin front, lie on them. */
const FROUDE_TICKS = [0.1, 1, 10];
/** The dashes of the first and the second curve of theory. */
export const THEORY_DASHES = [
  [7, 4],
  [2, 3],
];

interface ChartProps {
  /** Empty until the water has been read. */
  samples: readonly Sample[];
  theory: readonly TheoryCurve[];
  /** The heights to show, if they are not to follow the water. */
  range?: Range;
  units: Units;
  /** The index of the sample that the player points at. */
  pointed: Signal<number | null>;
}

/** Two plots over one axis of distance: the heights, and under them the Froude number. */
export function SectionChart({ samples, theory, range, units, pointed }: ChartProps): JSX.Element {
  const shown = useRef({ samples, range: null as Range | null });
  const heights = usePlot(() => heightOptions(units, () => shown.current.samples));
  const froudes = usePlot(() => froudeOptions(units));
  useEffect(() => {
    if (samples.length === 0) return;
    shown.current = { samples, range: range ?? heightRange(samples, shown.current.range) };
    const [min, max] = (shown.current.range as Range).map((y) => units.height(y));
    const distances = samples.map(({ distance }) => distance * units.metresPerColumn);
    const streams = samples.map((sample, i) => (areJoined(samples[i - 1], sample) ? sample.stream : null));
    const curves = [
      // uPlot leaves a gap at null, and draws across undefined.
      streams.map((stream, i) => stream && (isBrink(samples, i) ? undefined : stream.energy)),
      streams.map((stream) => stream && stream.surface),
      ...THEORY_DASHES.map((_, i) => samples.map((_, at) => theory.at(i)?.heights[at] ?? null)),
    ].map((curve) => curve.map((y) => (typeof y === 'number' ? units.height(y) : y)));
    heights.plot.current?.batch((plot: uPlot) => {
      plot.setData([distances, ...curves]);
      plot.setScale('y', { min, max });
    });
    froudes.plot.current?.setData([
      distances,
      samples.map(() => 0),
      streams.map((stream) =>
        typeof stream?.froude === 'number' ? clamp(Math.log10(stream.froude), -1, 1) : null,
      ),
    ]);
  }, [samples]);

  const last = samples.length - 1;
  const point = ({ currentTarget, clientX }: JSX.TargetedPointerEvent<HTMLElement>): void => {
    const { left, width } = currentTarget.getBoundingClientRect();
    if (last > 0) pointed.value = Math.round(last * clamp((clientX - left) / width, 0, 1));
  };
  const stepByKey = (event: KeyboardEvent): void => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!step || last < 1) return;
    // The same keys move the camera.
    event.stopPropagation();
    pointed.value = clamp((pointed.value ?? last >> 1) + step * (event.shiftKey ? 10 : 1), 0, last);
  };
  const index = pointed.value;
  return (
    <div class="section-chart">
      <div ref={heights.holder} class="heights" />
      <div ref={froudes.holder} class="froudes" />
      <div
        class="pointer-area"
        style={{ left: LEFT, right: RIGHT }}
        role="slider"
        tabIndex={0}
        aria-label="Place on the section"
        aria-valuemax={Math.max(0, last)}
        aria-valuenow={index ?? 0}
        onPointerDown={point}
        onPointerMove={point}
        onPointerLeave={({ pointerType }) => pointerType !== 'touch' && (pointed.value = null)}
        onKeyDown={stepByKey}
      >
        <b>A</b>
        <b>B</b>
        {index !== null && index <= last && <i style={{ left: `${(100 * index) / last}%` }} />}
      </div>
    </div>
  );
}

function curve(stroke: string, width: number, dash?: number[]): uPlot.Series {
  return {
    stroke,
    width,
    pxAlign: 0,
    dash: dash?.map((length) => length * uPlot.pxRatio),
    points: { show: false },
  };
}

function heightOptions(units: Units, samples: () => readonly Sample[]): Partial<uPlot.Options> {
  const paint = (plot: uPlot): void => {
    const { ctx, bbox, scales } = plot;
    if (samples().length === 0) return;
    ctx.save();
    ctx.beginPath();
    ctx.rect(bbox.left, bbox.top, bbox.width, bbox.height);
    ctx.clip();
    const bottom = ((scales.y.min ?? 0) - units.baseMetres) / units.metresPerLayer;
    paintCutting(ctx, samples(), bottom, (distance, y) => [
      plot.valToPos(distance * units.metresPerColumn, 'x', true),
      plot.valToPos(units.height(y), 'y', true),
    ]);
    ctx.restore();
  };
  return {
    padding: [6, RIGHT, 6, 0],
    scales: { x: { time: false }, y: { auto: false } },
    axes: [
      { ...AXIS, size: 0, space: 70, values: () => [] },
      { ...AXIS, size: LEFT, space: 24, values: (_, all) => all.map((y) => `${formatNumber(y, 4)} m`) },
    ],
    series: [
      {},
      curve(COLORS.energy, 1.5),
      curve(COLORS.surface, 2),
      ...THEORY_DASHES.map((dash) => curve(COLORS.theory, 2, dash)),
    ],
    hooks: { drawAxes: [paint] },
  };
}

function froudeOptions(units: Units): Partial<uPlot.Options> {
  return {
    padding: [6, RIGHT, 0, 0],
    scales: { x: { time: false }, y: { range: [-1, 1] } },
    axes: [
      {
        ...AXIS,
        size: 18,
        gap: 5,
        space: 70,
        values: (_, all) => all.map((metres) => units.formatLength(metres / units.metresPerColumn)),
      },
      {
        ...AXIS,
        size: LEFT,
        splits: FROUDE_TICKS.map(Math.log10),
        values: FROUDE_TICKS.map((froude) => `Fr ${froude}`),
      },
    ],
    series: [{}, curve(COLORS.ink, 1, [3, 3]), { ...curve(COLORS.froude, 1.5), fill: `${COLORS.froude}22` }],
  };
}

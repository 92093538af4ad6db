import type { RefObject } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import uPlot from 'uplot';
import 'uplot/dist/uPlot.min.css';

/** The look that every chart's axes share. */
export const AXIS = {
  font: '11px system-ui',
  stroke: '#586876',
  ticks: { show: false },
  grid: { stroke: '#1f2d3814', width: 1 },
  gap: 2,
} satisfies uPlot.Axis;

/** Keeps a plot, with no data at first, in the element that is given `holder`, and at that element's size. */
export function usePlot(createOptions: () => Partial<uPlot.Options>): {
  holder: RefObject<HTMLDivElement>;
  plot: RefObject<uPlot>;
} {
  const [holder, plot] = [useRef<HTMLDivElement>(null), useRef<uPlot>(null)];
  useEffect(() => {
    const element = holder.current as HTMLElement;
    const size = () => ({ width: element.clientWidth, height: element.clientHeight });
    const { series = [], ...options } = createOptions();
    plot.current = new uPlot(
      { ...size(), legend: { show: false }, cursor: { show: false }, series, ...options },
      [[], ...series.slice(1).map(() => [])],
      element,
    );
    const observer = new ResizeObserver(() => plot.current?.setSize(size()));
    observer.observe(element);
    return () => {
      observer.disconnect();
      plot.current?.destroy();
    };
  }, []);
  return { holder, plot };
}

import type { Grid } from '@spillway/shared/world/grid';
import type { JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { Vector3 } from 'three/webgpu';
import type { CameraRig } from '../camera/camera-rig';
import type { Sample } from './profile';

/** The line is drawn through at most this many points. */
const MAX_POINTS = 96;

interface MarkerProps {
  rig: Pick<CameraRig, 'grid' | 'space' | 'locate'>;
  samples: readonly Sample[];
  pointed: Sample | undefined;
}

/** Marks a section in the world: its line along the surface, its ends, and the spot that the chart points at. */
export function SectionMarker(props: MarkerProps): JSX.Element {
  const [svg, latest] = [useRef<SVGSVGElement>(null), useRef(props)];
  latest.current = props;
  // The camera moves in every rendered frame, which is too often to render the component for.
  useEffect(() => {
    let request = requestAnimationFrame(function follow() {
      if (svg.current) project(svg.current, latest.current);
      request = requestAnimationFrame(follow);
    });
    return () => cancelAnimationFrame(request);
  }, []);
  return (
    <svg ref={svg} class="section-marker" aria-hidden>
      <path class="casing" />
      <path />
      {['A', 'B'].map((letter) => (
        <g key={letter} class="end">
          <circle r="9" />
          <text>{letter}</text>
        </g>
      ))}
      <g class="spot">
        <circle r="6" />
      </g>
    </svg>
  );
}

/** Where a sample is drawn. On a flat world that is on the straight line, as the middles of its columns zigzag. */
function placeOf(grid: Grid, samples: readonly Sample[], sample: Sample): number[] {
  const middleOf = ({ column }: Sample): number[] => [grid.xOf(column) + 0.5, grid.zOf(column) + 0.5];
  if (grid.globe) return middleOf(sample);
  const last = samples[samples.length - 1];
  const [from, to] = [samples[0], last].map(middleOf);
  return from.map((start, axis) => start + ((to[axis] - start) * sample.distance) / last.distance);
}

function project(svg: SVGSVGElement, { rig, samples, pointed }: MarkerProps): void {
  const { clientWidth, clientHeight } = svg;
  const locate = (sample?: Sample): string | null => {
    if (!sample || !rig.grid) return null;
    const { followed } = sample;
    const [x, z] = placeOf(rig.grid, samples, sample);
    const at = rig.locate(new Vector3(...rig.space.toDrawn([x, followed.level ?? followed.floor, z])));
    return at && `${(at.x * clientWidth).toFixed(1)} ${(at.y * clientHeight).toFixed(1)}`;
  };
  const stride = Math.ceil(samples.length / MAX_POINTS);
  const points = samples.filter((_, i) => i % stride === 0 || i === samples.length - 1).map(locate);
  // The line breaks where it is out of sight, and where it leaves a planet's map to come in at the other side.
  const joins = (a: string | null | undefined, b: string): boolean =>
    Boolean(a) && Math.abs(parseFloat(a as string) - parseFloat(b)) < clientWidth / 3;
  const path = points.map((at, i) => (at ? `${joins(points[i - 1], at) ? 'L' : 'M'}${at}` : '')).join('');
  for (const element of svg.querySelectorAll('path')) update(element, 'd', path);
  const spots = [samples.at(0), samples.at(-1), pointed].map(locate);
  svg.querySelectorAll('g').forEach((element, i) => {
    update(element, 'visibility', spots[i] ? 'visible' : 'hidden');
    if (spots[i]) update(element, 'transform', `translate(${spots[i]})`);
  });
}

/** Setting an attribute repaints the page even if its value is the same. */
function update(element: Element, name: string, value: string): void {
  if (element.getAttribute(name) !== value) element.setAttribute(name, value);
}

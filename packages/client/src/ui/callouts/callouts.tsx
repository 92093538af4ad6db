import type { JSX } from 'preact';
import { useEffect, useLayoutEffect, useRef } from 'preact/hooks';
import { goalTagsOf } from '../../challenges/goal-tags';
import { type HintDeps, locateHintTarget } from '../hud/hint';
import type { Callout } from './callout';
import { type CalloutRequest, placeCallouts, type Point } from './callout-layout';
import { type NameTagsDeps, nameTagsOf } from './name-tags';
import { type PinsDeps, pinsOf } from './pins';
import { sideTagsOf } from './side-tags';

type CalloutsDeps = PinsDeps & NameTagsDeps & HintDeps;

/** Labels keep clear of `PANELS`. Whenever a panel changes, one of the `PANEL_HOLDERS` changes size. */
const PANELS = '#ui :is(.panel, .toast)';
const PANEL_HOLDERS = '.callouts, .top, .cards, .stack, .notices, .dock, .between';

/** The pins and the tags, which share the room between the panels. */
export function Callouts({ game }: { game: CalloutsDeps }): JSX.Element {
  const layer = useRef<HTMLDivElement>(null);
  const callouts = [...pinsOf(game), ...nameTagsOf(game), ...sideTagsOf(game), ...goalTagsOf(game)];
  const latest = useRef({ callouts, slots: new Map<string, number | undefined>() });
  const update = (): void => {
    const { callouts, slots } = latest.current;
    if (layer.current && callouts.length > 0)
      latest.current.slots = arrange(layer.current, callouts, slots, locateHintTarget(game));
  };
  useLayoutEffect(() => {
    latest.current.callouts = callouts;
    update();
  });
  useEffect(() => {
    const observer = new ResizeObserver(update);
    for (const holder of document.querySelectorAll(PANEL_HOLDERS)) observer.observe(holder);
    return () => observer.disconnect();
  }, []);
  return (
    <div ref={layer} class="callouts">
      {callouts.map(({ key, color, label }) => (
        <div key={key} class="callout" style={{ '--color': color }}>
          <i />
          <div>{label}</div>
        </div>
      ))}
    </div>
  );
}

/** Measures every label and then moves them all, so the page is laid out once. Returns the slot of each. */
function arrange(
  layer: HTMLElement,
  callouts: readonly Callout[],
  slots: ReadonlyMap<string, number | undefined>,
  target: Point | null,
): Map<string, number | undefined> {
  const screen = layer.getBoundingClientRect();
  const inPixels = ({ x, y }: Point): Point => ({ x: x * screen.width, y: y * screen.height });
  const elements = [...layer.children] as HTMLElement[];
  const partsOf = (i: number): HTMLElement[] => [...elements[i].children] as HTMLElement[];
  const requests = callouts.map(({ key, x, y, reach, moves }, i): CalloutRequest => {
    const { width, height } = partsOf(i)[1].getBoundingClientRect();
    return { spot: inPixels({ x, y }), width, height, reach, moves, slot: slots.get(key) };
  });
  const panels = [...document.querySelectorAll(PANELS)].map((panel) => panel.getBoundingClientRect());
  const placements = placeCallouts(
    requests,
    screen,
    panels.filter(({ width }) => width > 0),
    target ? [inPixels(target)] : [],
  );

  placements.forEach((placement, i) => {
    elements[i].style.visibility = placement ? '' : 'hidden';
    if (!placement) return;
    const [[line, label], [from, to]] = [partsOf(i), placement.line];
    const [across, down] = [to.x - from.x, to.y - from.y];
    // A new width needs a layout, so the noise of the arithmetic is rounded away.
    line.style.width = `${Math.hypot(across, down).toFixed(1)}px`;
    line.style.transform = `translate(${from.x}px, ${from.y}px) rotate(${Math.atan2(down, across)}rad)`;
    label.style.transform = `translate(${Math.round(placement.x)}px, ${Math.round(placement.y)}px)`;
  });
  return new Map(callouts.map(({ key }, i) => [key, placements[i]?.slot]));
}

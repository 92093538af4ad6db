/** Uses a page as a player would, and finds its long frames and what was done in them. */
import { setTimeout as sleep } from 'node:timers/promises';
import { compilationsOf } from '../../e2e/support/compile-log';
import type { ToolName } from '../../packages/client/src/tools/tools';
import type { Event } from './recorder';
import type { Visit } from './visit';

export const LONG_FRAME_MS = 50;

export interface Play {
  pictureMs: number;
  framesPerSecond: number;
  longestMs: number;
  /** A line for each long frame. */
  longFrames: string[];
  /** What was compiled after the first picture. */
  compiledLate: string[];
}

type Action = (visit: Visit) => Promise<unknown>;

/** Moves the pointer to a place near the middle of the window, given in twentieths of its size. */
async function point({ page }: Visit, right: number, down: number): Promise<void> {
  const { width = 0, height = 0 } = page.viewport() ?? {};
  await page.mouse.move(width * (0.5 + right / 20), height * (0.5 + down / 20), { steps: 4 });
}

function use(tool: ToolName, gesture: Action): Action {
  return async (visit) => {
    await visit.ask(({ game }, tool) => game.tools.choose(tool), tool);
    await gesture(visit);
  };
}

function drag(down: number): Action {
  return async (visit) => {
    await point(visit, -1, down);
    await visit.page.mouse.down();
    await point(visit, 1, down);
    await visit.page.mouse.up();
  };
}

function click(...spots: [right: number, down: number][]): Action {
  return async (visit) => {
    for (const spot of spots) {
      await point(visit, ...spot);
      await visit.page.mouse.down();
      await visit.page.mouse.up();
    }
  };
}

const ACTIONS: Record<string, Action> = {
  hovering: use('dig', (visit) => point(visit, 1, 1)),
  digging: use('dig', drag(0)),
  'pouring sand': use('sand', drag(1)),
  'pouring water': use('pour', drag(-1)),
  'dropping dye': use('dye', drag(0)),
  'placing a spring': use('spring', click([-2, 0])),
  'placing a pump': use('pump', click([0, 0], [1, 1])),
  'placing a lamp': use('lamp', click([2, 0])),
  'opening a panel': (visit) => visit.ask(({ game }) => void (game.viewState.panel.value = 'Water')),
  'on the map': (visit) => visit.ask(({ game }) => void (game.viewState.map.value = true)),
  'back from the map': (visit) => visit.ask(({ game }) => void (game.viewState.map.value = false)),
};

/** Does every action once, spread over about so many seconds. */
export async function play(visit: Visit, seconds: number): Promise<Play> {
  const actions: Event[] = [];
  for (const [what, act] of Object.entries(ACTIONS)) {
    const share = sleep((1000 * seconds) / Object.keys(ACTIONS).length);
    actions.push({ what, atMs: await visit.ask(() => performance.now()) });
    await act(visit);
    await share;
  }
  const { pictureMs, framesAtMs, drawn, events } = await visit.ask(
    ({ game, picture, framesAtMs, events }) => ({
      pictureMs: picture?.atMs ?? NaN,
      drawn: (game.stage?.framesDrawn ?? NaN) - (picture?.frames ?? NaN),
      framesAtMs,
      events,
    }),
  );
  const compiledLate = (await compilationsOf(visit.page)).filter(({ atMs }) => atMs > pictureMs);
  const frames = framesAtMs.slice(1).map((toMs, i) => ({ fromMs: framesAtMs[i], toMs }));

  const explain = ({ fromMs, toMs }: (typeof frames)[number]): string => {
    const action = actions.findLast(({ atMs }) => atMs < toMs)?.what ?? 'at the start';
    // The GPU's work holds up a later frame than the one that asked for it.
    const causes = [...events, ...compiledLate]
      .filter(({ atMs }) => atMs > fromMs - LONG_FRAME_MS && atMs < toMs)
      .map(({ atMs, what }) => (atMs < fromMs ? `just before, ${what}` : what));
    const when = `${((fromMs - pictureMs) / 1000).toFixed(2)} s, ${action}`;
    return `${Math.round(toMs - fromMs)} ms at ${when}: ${causes.join('; ') || 'no script ran long'}`;
  };
  return {
    pictureMs,
    framesPerSecond: (1000 * drawn) / (framesAtMs[frames.length] - pictureMs),
    longestMs: Math.max(...frames.map(({ fromMs, toMs }) => toMs - fromMs)),
    longFrames: frames.filter(({ fromMs, toMs }) => toMs - fromMs > LONG_FRAME_MS).map(explain),
    compiledLate: compiledLate.map(({ what }) => what),
  };
}

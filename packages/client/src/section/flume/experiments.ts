/** Finds the flume's experiments in a world, and works their gates and water. */
import type { Command } from '@spillway/shared/edits/command';
import { type Gate, layersOf } from '@spillway/shared/fixtures/gate';
import {
  BED,
  cellIn,
  type Channel,
  channelsIn,
  DAM,
  type Experiment,
  WIDTH,
} from '@spillway/shared/terrain/generators/flume-plan';
import type { WorldSpec } from '@spillway/shared/world/spec';
import type { SectionLine } from '../../state/view-state';
import type { Range } from '../height-range';

export interface Bench {
  name: Experiment;
  channel: Channel;
  line: SectionLine;
  /** The heights that its chart shows. They are fixed, so that one run can be compared with the next. */
  range: Range;
}

/** How far each chart reaches over the bed: past the energy line at the greatest discharge. */
const CHART_HEIGHTS: Record<Experiment, number> = { damBreak: 6, weir: 4.6, jump: 8 };

/** The experiments of a world. Only a flume has any. */
export function benchesOf({ origin, size }: WorldSpec): Bench[] {
  return (origin.generator === 'flume' ? channelsIn(size) : []).map(([name, channel]) => {
    const [from, to] = channel.section.map((position) => cellIn(channel, position));
    return { name, channel, line: { from, to }, range: [BED - 0.5, BED + CHART_HEIGHTS[name]] };
  });
}

/** The experiment whose section is this line. */
export function benchOn(spec: WorldSpec, { from, to }: SectionLine): Bench | undefined {
  return benchesOf(spec).find(({ line }) => String([line.from, line.to]) === String([from, to]));
}

/**
 * The commands that set the dam break up again, with still water on both sides of the shut gate. Emptying a channel
 * leaves its velocities until the next step, so each command must be stored before the next is sent, and a paused
 * world is asked for that step.
 */
export function refillCommands(
  channel: Channel,
  gate: Gate,
  tailwater: number,
  isPaused: boolean,
): Command[] {
  const { x, z, length } = channel;
  const water = (tool: 'drain' | 'flood', from: number, to: number, top: number): Command => ({
    tool,
    shape: {
      box: [
        [x + from, BED, z],
        [x + to - 1, top - 1, z + WIDTH - 1],
      ],
    },
  });
  const step: Command = { tool: 'step', count: 1 };
  return [
    { tool: 'setGate', id: DAM.gate, height: layersOf(gate) },
    water('drain', 0, length, channel.rimAt(0) + 2),
    ...(isPaused ? [step] : []),
    water('flood', 0, DAM.at, BED + DAM.depth),
    ...(tailwater > 0 ? [water('flood', DAM.at + 1, length, BED + tailwater)] : []),
  ];
}

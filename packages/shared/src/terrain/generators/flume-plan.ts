/**
 * The measurements of the laboratory's three channels, in voxels. The generator builds from them, and the page checks
 * against them that a channel is still the one that its theory describes. Water runs east, along x, and a position
 * is counted in columns from the channel's west end.
 */
import { clamp, type Vec3 } from '../../vector';

const EXPERIMENTS = ['damBreak', 'weir', 'jump'] as const;
export type Experiment = (typeof EXPERIMENTS)[number];

/** The size of the laboratory. In a larger world it stands in the middle. */
export const LABORATORY: Vec3 = [192, 32, 64];
export const FLOOR = 2;
/** The height of a channel's level bed, on its plinth. */
export const BED = 6;
export const WIDTH = 5;
/** A channel with a spring ends in a pit, from which a sink takes the water. */
export const SUMP = { length: 12, bed: FLOOR + 1 };

export const DAM = { gate: 'Dam', at: 64, depth: 4, tailwaters: [0, 1, 2] } as const;
export const WEIR = { spring: 'Weir spring', rates: [3, 25], from: 28, to: 42, crest: BED + 2 } as const;
export const JUMP = {
  spring: 'Jump spring',
  rates: [10, 25],
  /** The chute falls from the head tank to the level apron, which ends at the tail gate. */
  chute: { from: 14, to: 26, drop: 5 },
  gate: 'Tail gate',
  gateAt: 74,
} as const;

export interface Channel {
  title: string;
  /** The channel's north-west column, inside its walls. */
  x: number;
  z: number;
  length: number;
  /** The first and the last position of its section, which keep clear of the spring and the sump. */
  section: readonly [number, number];
  bedAt: (position: number) => number;
  /** The height of the top of its walls. */
  rimAt: (position: number) => number;
}

function withSump(length: number, bedAt: Channel['bedAt']): Pick<Channel, 'length' | 'bedAt'> {
  return { length, bedAt: (position) => (position >= length - SUMP.length ? SUMP.bed : bedAt(position)) };
}

function chuteBed(position: number): number {
  const { from, to, drop } = JUMP.chute;
  return BED + drop * clamp((to - position) / (to - from), 0, 1);
}

const CHANNELS: Record<Experiment, Channel> = {
  damBreak: {
    title: 'Dam break',
    x: 8,
    z: 12,
    length: 176,
    section: [0, 175],
    bedAt: () => BED,
    rimAt: () => BED + 7,
  },
  weir: {
    title: 'Weir',
    x: 8,
    z: 42,
    ...withSump(70, (position) => (position >= WEIR.from && position < WEIR.to ? WEIR.crest : BED)),
    section: [8, 54],
    rimAt: () => BED + 6,
  },
  jump: {
    title: 'Jump',
    x: 92,
    z: 42,
    ...withSump(92, chuteBed),
    section: [8, 78],
    rimAt: (position) => BED + (position < JUMP.chute.to ? 9 : 6),
  },
};

/** The channels that fit in a world of some size, each where it stands there. */
export function channelsIn([width, height, depth]: Vec3): [Experiment, Channel][] {
  const [east, south] = [
    Math.max(0, (width - LABORATORY[0]) >> 1),
    Math.max(0, (depth - LABORATORY[2]) >> 1),
  ];
  return EXPERIMENTS.map((name): [Experiment, Channel] => {
    const channel = CHANNELS[name];
    return [name, { ...channel, x: channel.x + east, z: channel.z + south }];
  }).filter(([, { x, z, length, rimAt }]) => x + length < width && z + WIDTH < depth && rimAt(0) <= height);
}

export function isInChannel(channel: Channel, x: number, z: number): boolean {
  return x >= channel.x && x < channel.x + channel.length && z >= channel.z && z < channel.z + WIDTH;
}

/** The first whole cell of air over the bed, on a channel's middle line. */
export function cellIn(channel: Channel, position: number): Vec3 {
  return [channel.x + position, Math.ceil(channel.bedAt(position)), channel.z + (WIDTH >> 1)];
}

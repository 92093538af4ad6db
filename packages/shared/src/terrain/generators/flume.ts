/** A hydraulics laboratory, with a channel for each experiment of `flume-plan.ts`. Each has glass toward the south. */
import type { Simulation } from '../../world/world';
import type { WorldBuilder } from '../world-builder';
import { COLORS } from './features';
import {
  BED,
  cellIn,
  type Channel,
  channelsIn,
  DAM,
  type Experiment,
  FLOOR,
  isInChannel,
  JUMP,
  LABORATORY,
  SUMP,
  WEIR,
  WIDTH,
} from './flume-plan';
import type { FlatGenerator } from './generator';
import { pixelsOf } from './lettering';

const TILES = ['#76848f', '#6f7d89'];
const STEEL = '#34434f';
const PANEL = ['#f4f2ec', '#dfdcd3'];
const LINING = '#e6dcc3';
const WINDOW = '#b5d9ee';
const WALL_TOP = 24;
const GLASS = '#dff1f5';
const ACCENTS: Record<Experiment, string> = { damBreak: '#d9644c', weir: '#f0b93f', jump: '#4cc08f' };

/** Manning's n of glass and smooth steel. */
const ROUGHNESS = 0.01;
/** Each spring's rate at the start, and that of a sink, which outruns any spring. All are in voxels a second. */
const RATES = { weir: 12, jump: 18, sink: 300 };
/** The steady flows have run this long when the world is made, so that they are ready to be read. */
const WARM_UP_TICKS = 1560;

function buildChannel(builder: WorldBuilder, name: Experiment, channel: Channel): void {
  const { x: west, z: north, length } = channel;
  const south = north + WIDTH;
  for (let position = -1; position <= length; position++) {
    const [x, bed, rim] = [west + position, channel.bedAt(position), channel.rimAt(position)];
    const base = Math.min(BED, Math.floor(bed));
    const isEnd = position < 0 || position === length;
    builder.fillBlock([x, north - 1], [x, south], FLOOR, isEnd ? rim : base, STEEL);
    if (isEnd) continue;
    builder.fillBlock([x, north], [x, south - 1], base - 1, base, LINING);
    builder.fillBlock([x, north], [x, south - 1], base, Math.floor(bed), ACCENTS[name]);
    // The white wall behind the water is striped every ten columns, as a ruler.
    builder.fillRun(x, north - 1, base, rim, PANEL[Math.floor(position / 10) & 1]);
    builder.fillRun(x, south, base - 1, base, ACCENTS[name]);
    builder.add(
      {
        box: [
          [x, base, south],
          [x, rim - 1, south],
        ],
      },
      GLASS,
      'glass',
    );
  }
}

/** Writes a channel's name on the floor in front of it. */
function labelFloor(builder: WorldBuilder, { title, x, z, length }: Channel, color: string): void {
  for (const [across, row] of pixelsOf(title))
    builder.fillRun(x + (length >> 1) + across, z + WIDTH + 5 + row, FLOOR - 1, FLOOR, color);
}

/** Builds the hall's wall behind a channel, with the channel's name between rows of windows. */
function buildWall(builder: WorldBuilder, { title, x, z, length }: Channel, color: string): void {
  const [west, east, middle, face] = [x - 8, x + length + 7, x + (length >> 1), z - 11];
  builder.fillBlock([west, face - 1], [east, face], FLOOR, WALL_TOP, COLORS.plaster);
  builder.fillBlock([west, face - 1], [east, face], WALL_TOP, WALL_TOP + 1, STEEL);
  for (let offset = 34; offset < length / 2; offset += 16) {
    for (const centre of [middle - offset, middle + offset]) {
      builder.fillBlock([centre - 5, face], [centre + 5, face], WALL_TOP - 10, WALL_TOP - 2, STEEL);
      for (const pane of [centre - 4, centre + 1])
        builder.fillBlock([pane, face], [pane + 3, face], WALL_TOP - 9, WALL_TOP - 3, WINDOW);
    }
  }
  for (const [across, row] of pixelsOf(title))
    builder.fillRun(middle + across, face, WALL_TOP - 5 - row, WALL_TOP - 4 - row, color);
}

function placeGate(
  builder: WorldBuilder,
  id: string,
  channel: Channel,
  position: number,
  layers: number,
  height: number,
): void {
  const x = channel.x + position;
  const box = [
    [x, BED, channel.z],
    [x, BED + layers - 1, channel.z + WIDTH - 1],
  ] as const;
  builder.place(id, { kind: 'gate', box, height });
}

function placeFixtures(builder: WorldBuilder, name: Experiment, channel: Channel): void {
  if (name === 'damBreak') return placeGate(builder, DAM.gate, channel, DAM.at, DAM.depth + 1, DAM.depth + 1);
  if (name === 'jump') placeGate(builder, JUMP.gate, channel, JUMP.gateAt, 3, 1);
  const { spring } = name === 'weir' ? WEIR : JUMP;
  builder.place(spring, { kind: 'spring', at: cellIn(channel, 1), rate: RATES[name] });
  const sump = cellIn(channel, channel.length - SUMP.length / 2);
  builder.place(`${channel.title} sink`, { kind: 'sink', at: sump, rate: RATES.sink });
}

/** The level of the water in a channel before the warm-up: the reservoir, and the pools that the springs would fill. */
function startLevel(name: Experiment, position: number): number {
  if (name === 'damBreak') return position < DAM.at ? BED + DAM.depth : 0;
  if (name === 'weir') return position < WEIR.from ? WEIR.crest + 1.25 : 0;
  return position > JUMP.chute.to + 10 && position < JUMP.gateAt ? BED + 3 : 0;
}

function generate(builder: WorldBuilder): Simulation {
  const channels = channelsIn(builder.size);
  builder.layGround((x, z) => [[FLOOR, TILES[((x >> 3) + (z >> 3)) & 1]]]);
  builder.configure({ roughness: ROUGHNESS });
  for (const [name, channel] of channels) {
    buildChannel(builder, name, channel);
    (name === 'damBreak' ? buildWall : labelFloor)(builder, channel, ACCENTS[name]);
    placeFixtures(builder, name, channel);
  }
  /** Makes a function of a column out of one of a position in a channel. It is 0 outside the channels. */
  const inChannels =
    (heightAt: (name: Experiment, channel: Channel, position: number) => number) =>
    (x: number, z: number) => {
      const inside = channels.find(([, channel]) => isInChannel(channel, x, z));
      return inside ? heightAt(...inside, x - inside[1].x) : 0;
    };
  builder.layFineBed(inChannels((_, channel, position) => channel.bedAt(position)));
  const world = builder.finish(inChannels((name, _, position) => startLevel(name, position)));
  world.step(WARM_UP_TICKS);
  return world;
}

export const flume: FlatGenerator = { version: 1, size: LABORATORY, generate };

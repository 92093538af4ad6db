import { useSignal } from '@preact/signals';
import { sandDepthOf } from '@spillway/shared/sand/layer';
import type { Replica } from '@spillway/shared/sync/replica/replica';
import { BED, cellIn } from '@spillway/shared/terrain/generators/flume-plan';
import { ONE } from '@spillway/shared/water/units';
import { tileOf } from '@spillway/shared/world/grid';
import { X } from 'lucide-preact';
import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { CameraRig } from '../camera/camera-rig';
import type { Engine } from '../engine/engine';
import type { SectionLine, ViewState } from '../state/view-state';
import { Units } from '../text/units';
import { IconButton } from '../ui/widgets/controls';
import { COLORS } from './cutting';
import { compare } from './flume/compare';
import type { Comparison } from './flume/comparison';
import { type ExperimentDeps, ExperimentPanel } from './flume/experiment-panel';
import { type Bench, benchOn } from './flume/experiments';
import { dischargeAcross, type Profile, readProfile, type Sample } from './profile';
import { SectionChart, THEORY_DASHES } from './section-chart';
import { SectionMarker } from './section-marker';
import { stationsOf } from './stations';

const READ_EVERY_MS = 100;
/** An experiment's heights are counted from its channel's bed, so that they can be read as depths. */
const FLUME_UNITS = new Units({ scale: null }, -BED);

export interface SectionDeps extends ExperimentDeps {
  readonly viewState: ViewState;
  readonly rig: CameraRig;
  readonly replica: Pick<Replica<Engine>, 'world' | 'watching' | 'snapshotTick' | 'isStale'>;
}

interface Reading {
  profile: Profile;
  /** Whether the server, which sends this page the water, has some of the line's still to send. */
  isStale: boolean;
  bench?: Bench;
  comparison?: Comparison;
}

/** The section's chart and its mark in the world, or a prompt while the tool has no line yet. */
export function SectionPanel({ game }: { game: SectionDeps }): JSX.Element {
  const line = game.viewState.section.value;
  if (line) return <OpenSection game={game} line={line} />;
  return <p class="panel section-prompt">Drag a line along a river, or across one.</p>;
}

/** Reads the water along the latest line, again and again, with one read under way at a time. */
function useReading({ replica, viewState }: SectionDeps): Reading | null {
  const [reading, setReading] = useState<Reading | null>(null);
  useEffect(() => {
    // A read from an engine that has failed never ends. The world is replaced then, and is read afresh.
    let beingRead: unknown = null;
    const read = async (): Promise<void> => {
      const [{ world, watching, snapshotTick }, line] = [replica, viewState.section.peek()];
      if (!world || !line || beingRead === world) return;
      beingRead = world;
      const tick = watching ? snapshotTick : world.tick;
      const profile = await readProfile(world, world.water, stationsOf(world.grid, line), tick);
      const bench = benchOn(world.spec, line);
      const isStale = profile?.samples.some(({ column }) => replica.isStale(tileOf(column))) ?? false;
      if (profile)
        setReading({ profile, isStale, bench, comparison: bench && compare(world, bench, profile) });
      beingRead = null;
    };
    void read();
    const timer = setInterval(() => void read(), READ_EVERY_MS);
    return () => clearInterval(timer);
  }, []);
  return reading;
}

function OpenSection({ game, line }: { game: SectionDeps; line: SectionLine }): JSX.Element {
  const { rig, status } = game;
  const pointed = useSignal<number | null>(null);
  const reading = useReading(game);
  const bench = status.spec.value ? benchOn(status.spec.value, line) : undefined;
  useEffect(() => {
    if (!bench) return;
    const [x, , z] = cellIn(bench.channel, bench.channel.length >> 1);
    rig.face([x, BED + 2, z], bench.channel.length);
  }, [bench && line]);

  const samples = reading?.profile.samples ?? [];
  const sample = pointed.value === null ? undefined : samples.at(pointed.value);
  const hasSand = samples.some(({ layers }) => layers.some(({ sand }) => sand));
  const curves = reading?.comparison?.curves ?? [];
  const units = reading?.bench ? FLUME_UNITS : game.units;
  const title = bench?.channel.title ?? 'Section';
  return (
    <>
      <SectionMarker rig={rig} samples={samples} pointed={sample} />
      <section class="panel section" aria-label="Section">
        <header>
          <h2>{title}</h2>
          <ul class="legend">
            <Key name="Bed" color={COLORS.ground} width={8} />
            {hasSand && <Key name="Sand" color={COLORS.sand} width={8} />}
            <Key name="Surface" color={COLORS.surface} />
            <Key name="Energy line" color={COLORS.energy} />
            <Key name="Froude number" color={COLORS.froude} />
            {curves.map(({ name }, i) => (
              <Key key={name} name={name} color={COLORS.theory} dash={THEORY_DASHES[i]} />
            ))}
          </ul>
          <IconButton
            icon={X}
            label="Close the section"
            onClick={() => (game.viewState.section.value = null)}
          />
        </header>
        <SectionChart
          key={units}
          {...{ samples, units, pointed }}
          theory={curves}
          range={reading?.bench?.range}
        />
        <Readout facts={sample ? factsAt(sample, units) : reading && factsOfLine(reading, units)} />
        {bench && <ExperimentPanel {...{ game, bench }} comparison={reading?.comparison} />}
      </section>
    </>
  );
}

function Key(props: { name: string; color: string; width?: number; dash?: number[] }): JSX.Element {
  const { name, color, width = 2, dash } = props;
  return (
    <li>
      <svg width="18" height="8" aria-hidden>
        <path d="M0 4h18" stroke={color} stroke-width={width} stroke-dasharray={dash?.join()} />
      </svg>
      {name}
    </li>
  );
}

function Readout({ facts }: { facts: Record<string, string> | null }): JSX.Element {
  return (
    <p class="readout">
      {Object.entries(facts ?? {}).map(([name, value]) => (
        <span key={name}>
          {name} <b>{value}</b>{' '}
        </span>
      ))}
    </p>
  );
}

function factsAt({ distance, followed, stream }: Sample, units: Units): Record<string, string> {
  const place = {
    At: units.formatLength(distance),
    Bed: units.formatHeight(followed.floor),
    ...(followed.sand !== undefined && { Sand: units.formatDepth(sandDepthOf(followed.sand) / ONE) }),
  };
  if (!stream) return { ...place, Depth: 'dry' };
  return {
    ...place,
    Depth: units.formatDepth(stream.depth),
    Speed: units.formatSpeed(stream.speed),
    Discharge: units.formatUnitDischarge(stream.along),
    Froude: stream.froude?.toFixed(2) ?? 'none in a full pipe',
  };
}

function factsOfLine({ profile, isStale, bench }: Reading, units: Units): Record<string, string> {
  const length = profile.samples[profile.samples.length - 1].distance;
  return {
    Length: units.formatLength(length),
    ...(!bench && { 'Flow across it': units.formatDischarge(Math.abs(dischargeAcross(profile))) }),
    [isStale ? 'Some of this water is still updating…' : 'Point at the chart to read the water.']: '',
  };
}

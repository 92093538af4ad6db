import { useSignal, useSignalEffect } from '@preact/signals';
import { floodGeoTiff } from '@spillway/shared/flood/geotiff';
import {
  ARRIVAL_METRES,
  FLOOD_DISCLAIMER,
  FLOOD_LAYERS,
  formatFloodChange,
  formatFloodValue,
} from '@spillway/shared/flood/layers';
import type { FloodSummary } from '@spillway/shared/flood/packed';
import { TICKS_PER_SECOND } from '@spillway/shared/water/units';
import { trueScaleOf } from '@spillway/shared/world/scale';
import type { World } from '@spillway/shared/world/world';
import type { JSX } from 'preact';
import { save } from '../../files/save';
import type { CommandSender } from '../../session/command-sender';
import type { FloodMaps } from '../../session/flood-maps';
import type { FloodView } from '../../state/flood-view';
import type { Status } from '../../state/status';
import type { ViewState } from '../../state/view-state';
import type { ToolController } from '../../tools/tool-controller';
import { Choice, Facts, Switch } from '../widgets/controls';

export interface FloodKeyDeps extends CommandSender {
  readonly status: Status;
  readonly viewState: ViewState;
  readonly floodMaps: Pick<FloodMaps, 'problem'>;
  readonly tools: Pick<ToolController, 'aim'>;
}

interface Props {
  game: FloodKeyDeps;
  world: World;
}

const LAYER_CHOICES = { depth: 'Depth', speed: 'Speed', arrival: 'Arrival' };

/** The part of the Map card that chooses, explains and saves a layer of the latest flood. */
export function FloodKey({ game, world }: Props): JSX.Element {
  const { viewState, status, floodMaps } = game;
  const flood = viewState.flood.value;
  const [latest, previous] = [flood?.floods.at(0), flood?.floods.at(1)];
  const problem = floodMaps.problem.value;
  const isRecording = latest?.isRecording ?? false;
  const saveLayer = ({ layer, values, isChange }: FloodView): void =>
    save(
      new Blob([floodGeoTiff(world, layer, values, isChange)], { type: 'image/tiff' }),
      `${status.permissions.value?.name ?? world.spec.name} ${layer}${isChange ? ' change' : ''}.tif`,
    );
  return (
    <>
      {problem && (
        <p role="alert" class="error">
          {problem} Trying again…
        </p>
      )}
      {!flood && !problem && <p class="quiet">Loading the flood…</p>}
      {flood && !latest && (
        <p>
          No flood yet. Start a storm under Water, and this map shows how deep, how fast and how soon it
          floods.
        </p>
      )}
      {flood && latest && (
        <>
          <Choice
            label="What the flood map shows"
            value={viewState.floodLayer.value}
            options={LAYER_CHOICES}
            onChoose={(layer) => (viewState.floodLayer.value = layer)}
          />
          <Classes flood={flood} />
          <ValueAtPointer {...{ game, world, flood }} />
          {previous && (
            <Switch
              label={`Change since the ${previous.cause === 'storm' ? 'storm' : 'flood'} before`}
              on={viewState.floodChange}
            />
          )}
          <p class="quiet">
            {describe(latest, world)}
            {flood.layer === 'arrival' &&
              ` Water has arrived once it has risen ${100 * ARRIVAL_METRES}\u00a0cm.`}
            {!previous && !isRecording && ' Run another storm to compare the two.'}
          </p>
        </>
      )}
      <div class="row spread">
        {flood && latest && (
          <button class="plain" onClick={() => saveLayer(flood)}>
            Save as GeoTIFF
          </button>
        )}
        {flood && !status.whyDenied('configure') && (
          <button
            class="inline"
            title={isRecording ? undefined : 'Maps a flood with no storm, such as a dam break'}
            onClick={() => void game.send({ tool: 'recordFlood', on: !isRecording })}
          >
            {isRecording ? 'Stop recording' : 'Record from now'}
          </button>
        )}
      </div>
      <p class="quiet">{FLOOD_DISCLAIMER}</p>
    </>
  );
}

function Classes({ flood: { layer, isChange, classes } }: { flood: FloodView }): JSX.Element {
  return (
    <ul class={`classes ${isChange ? '' : 'in-pairs'}`} aria-label={FLOOD_LAYERS[layer].label}>
      {classes.map(({ color, label }) => (
        <li key={label}>
          <i style={{ background: color ?? 'none' }} />
          {label}
        </li>
      ))}
    </ul>
  );
}

/** The value stays when the pointer leaves, as a finger does as soon as it has tapped. */
function ValueAtPointer({ game, world: { grid }, flood }: Props & { flood: FloodView }): JSX.Element {
  const column = useSignal<number | null>(null);
  useSignalEffect(() => {
    const cell = game.tools.aim.value?.air;
    if (cell && grid.contains(cell[0], 0, cell[2])) column.value = grid.columnAt(cell[0], cell[2]);
  });
  const { layer, isChange, values } = flood;
  const format = isChange ? formatFloodChange : formatFloodValue;
  const text = column.value === null ? 'point at the map' : format(layer, values[column.value]);
  return <Facts facts={{ [`${FLOOD_LAYERS[layer].label} here`]: text }} />;
}

function describe({ cause, start, tick, isRecording }: FloodSummary, { spec }: World): string {
  const seconds = ((tick - start) / TICKS_PER_SECOND) * trueScaleOf(spec).secondsPerSecond;
  const time = formatFloodValue('arrival', seconds);
  if (isRecording) return `Recording: ${time} ${cause === 'storm' ? 'since the storm began' : 'so far'}.`;
  return cause === 'storm' ? `The latest storm, over ${time} from its start.` : `A record of ${time}.`;
}

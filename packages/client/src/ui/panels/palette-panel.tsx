import type { Replica } from '@spillway/shared/sync/replica/replica';
import type { GroundKind } from '@spillway/shared/voxels/ground-kinds';
import { groundKindOf, hexFromRgb, materialOf, SPARE } from '@spillway/shared/voxels/palette';
import type { JSX } from 'preact';
import type { Engine } from '../../engine/engine';
import type { CommandSender } from '../../session/command-sender';
import type { ViewState } from '../../state/view-state';
import type { ToolController } from '../../tools/tool-controller';
import { Card, Choice, usePolled } from '../widgets/controls';

export interface PalettePanelDeps extends CommandSender {
  readonly viewState: ViewState;
  readonly replica: Pick<Replica<Engine>, 'world'>;
  readonly tools: Pick<ToolController, 'toolSettings' | 'beginStroke'>;
}

/** Each kind of ground, from the smoothest to the roughest, with what it does to water. */
const KIND_LABELS: Record<GroundKind, [name: string, effect: string]> = {
  paving: ['Paving', 'water runs fast'],
  wood: ['Wood', 'a flood breaks it'],
  plain: ['Plain', 'an ordinary bed'],
  rock: ['Rock', 'an ordinary bed'],
  sand: ['Sand', 'an ordinary bed'],
  grass: ['Grass', 'slows water'],
  leaves: ['Leaves', 'a current strips them'],
  forest: ['Forest', 'slows water a lot'],
};

/** Describes an entry. Most are plain, which goes without saying. */
function labelOf(entry: number): string {
  const kind = groundKindOf(entry);
  return `${hexFromRgb(entry & 0xffffff)} ${materialOf(entry)}${kind === 'plain' ? '' : ` ${kind}`}`;
}

/** Lists the world's colours. A player can paint with one, or replace it everywhere at once. */
export function PalettePanel({ game }: { game: PalettePanelDeps }): JSX.Element {
  const { tools, viewState } = game;
  const { toolSettings } = tools;
  const entries = usePolled(() => game.replica.world?.palette.entries, 200) ?? [];
  const voxel = toolSettings.picked.value;
  const picked = voxel === null ? undefined : entries.at(voxel - 1);
  const swatch = (entry: number): { class: string; style: JSX.CSSProperties } => ({
    class: `swatch ${materialOf(entry)}`,
    style: { backgroundColor: hexFromRgb(entry & 0xffffff) },
  });
  return (
    <Card title="Palette" onClose={() => (viewState.palette.value = false)}>
      <div class="row">
        <input
          type="color"
          aria-label="Colour"
          value={toolSettings.color.value}
          onInput={(event) => (toolSettings.color.value = event.currentTarget.value)}
        />
        <Choice
          label="Material"
          value={toolSettings.material.value}
          options={{ matte: 'Matte', glass: 'Glass', metal: 'Metal', glow: 'Glow' }}
          onChoose={(material) => (toolSettings.material.value = material)}
        />
      </div>
      <label class="row">
        Ground
        <select
          aria-label="Kind of ground"
          value={toolSettings.kind.value}
          onChange={(event) => (toolSettings.kind.value = event.currentTarget.value as GroundKind)}
        >
          {Object.entries(KIND_LABELS).map(([kind, [name, effect]]) => (
            <option key={kind} value={kind}>
              {name}: {effect}
            </option>
          ))}
        </select>
      </label>
      <p class="quiet">
        This world uses {entries.filter((entry) => !(entry & SPARE)).length} of its 255 colours.
      </p>
      <div class="row swatches wrap">
        {[...new Set(entries)].map((entry) => (
          <button
            key={entry}
            {...swatch(entry)}
            aria-label={labelOf(entry)}
            title={KIND_LABELS[groundKindOf(entry)][0]}
            aria-pressed={picked === entry}
            onClick={() => toolSettings.pickColor(entries, entries.indexOf(entry) + 1)}
          />
        ))}
      </div>
      {picked !== undefined && !(picked & SPARE) && (
        <button
          class="plain row swatches"
          onClick={() =>
            void game.send({ tool: 'replaceColor', from: picked, ...toolSettings.paint }, tools.beginStroke())
          }
        >
          Change every <i {...swatch(picked)} /> to{' '}
          <i
            class={`swatch ${toolSettings.material.value}`}
            style={{ backgroundColor: toolSettings.color.value }}
          />
          {groundKindOf(picked) !== toolSettings.kind.value && ` ${toolSettings.kind.value}`}
        </button>
      )}
    </Card>
  );
}

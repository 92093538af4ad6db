import type { Replica } from '@spillway/shared/sync/replica/replica';
import { hexFromRgb, materialOf, SPARE } from '@spillway/shared/voxels/palette';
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
      <p class="quiet">
        This world uses {entries.filter((entry) => !(entry & SPARE)).length} of its 255 colours.
      </p>
      <div class="row swatches wrap">
        {[...new Set(entries)].map((entry) => (
          <button
            key={entry}
            {...swatch(entry)}
            aria-label={`${hexFromRgb(entry & 0xffffff)} ${materialOf(entry)}`}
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
        </button>
      )}
    </Card>
  );
}

import { Circle, Square } from 'lucide-preact';
import type { JSX } from 'preact';
import { type Brush, MAX_RADIUS } from '../input/brush';
import { KIND_NAMES, KINDS } from '../input/placing';
import { TOOL_NAMES, TOOLS } from '../input/tools';
import { IconButton, Slider } from './controls';

const SWATCHES = {
  Clay: '#d9824b',
  Brick: '#bd5440',
  Sand: '#d9c78f',
  Grass: '#7fae4e',
  Blue: '#4f7fc4',
  Wood: '#8a5f3a',
  Stone: '#8c8a86',
  Snow: '#f1f4f6',
};

export function Toolbar({ brush }: { brush: Brush }): JSX.Element {
  return (
    <div class="dock">
      {brush.tool.edit && <BrushOptions brush={brush} />}
      {brush.toolName.value === 'place' && <PlaceOptions brush={brush} />}
      <div class="panel row tools" role="toolbar" aria-label="Tools">
        {TOOL_NAMES.map((name) => {
          const { icon, label, help, key } = TOOLS[name];
          return (
            <IconButton
              key={name}
              {...{ icon, label }}
              text={label}
              help={`${help} (${key.toUpperCase()})`}
              pressed={brush.toolName.value === name}
              onClick={() => (brush.toolName.value = name)}
            />
          );
        })}
      </div>
    </div>
  );
}

function PlaceOptions({ brush: { kind, gateHeight } }: { brush: Brush }): JSX.Element {
  return (
    <div class="panel row options" role="group" aria-label="What to place">
      {KIND_NAMES.map((name) => {
        const { icon, label, help } = KINDS[name];
        return (
          <IconButton
            key={name}
            {...{ icon, label, help }}
            text={label}
            pressed={kind.value === name}
            onClick={() => (kind.value = name)}
          />
        );
      })}
      {kind.value === 'gate' && (
        <Slider
          label="Gate height"
          value={gateHeight.value}
          range={[1, 32]}
          onInput={(value) => (gateHeight.value = value)}
        />
      )}
    </div>
  );
}

function BrushOptions({ brush }: { brush: Brush }): JSX.Element {
  const { shape, radius, color } = brush;
  return (
    <div class="panel row options" role="group" aria-label="Brush">
      <div class="row" hidden={brush.tool.edit === 'rain'}>
        <IconButton
          icon={Circle}
          label="Sphere"
          pressed={shape.value === 'sphere'}
          onClick={() => (shape.value = 'sphere')}
        />
        <IconButton
          icon={Square}
          label="Box"
          pressed={shape.value === 'box'}
          onClick={() => (shape.value = 'box')}
        />
      </div>
      <Slider
        label="Size"
        value={radius.value}
        range={[0, MAX_RADIUS]}
        text={String(2 * radius.value + 1)}
        onInput={(value) => (radius.value = value)}
      />
      {!brush.tool.tint && (
        <div class="row swatches">
          {Object.entries(SWATCHES).map(([name, hex]) => (
            <button
              key={hex}
              class="swatch"
              style={{ background: hex }}
              aria-label={name}
              title={name}
              aria-pressed={color.value === hex}
              onClick={() => (color.value = hex)}
            />
          ))}
          <input
            type="color"
            aria-label="Any colour"
            title="Any colour"
            value={color.value}
            onInput={(event) => (color.value = event.currentTarget.value)}
          />
        </div>
      )}
    </div>
  );
}

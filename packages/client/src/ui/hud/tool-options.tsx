import type { Signal } from '@preact/signals';
import type { GroundKind } from '@spillway/shared/voxels/ground-kinds';
import { flipAlong, type Orientation, turnAbout } from '@spillway/shared/voxels/model';
import {
  BookmarkPlus,
  Box,
  Circle,
  ClipboardPaste,
  Copy,
  Crosshair,
  Cylinder,
  Donut,
  FlipHorizontal2,
  FlipVertical2,
  type LucideIcon,
  Move,
  Palette,
  RectangleHorizontal,
  Rotate3d,
  RotateCcw,
  Slash,
  Trash2,
  X,
} from 'lucide-preact';
import type { JSX } from 'preact';
import { roundSteps, type Units } from '../../text/units';
import { showerDepth } from '../../tools/brushes';
import type { Selection } from '../../tools/selection';
import type { ToolOption } from '../../tools/tool';
import type { ToolController } from '../../tools/tool-controller';
import { type BrushShape, MAX_RADIUS } from '../../tools/tool-settings';
import { Choice, IconButton, Slider, StopSlider } from '../widgets/controls';
import { PathOptions } from './path-options';
import { ShelfOptions } from './shelf-options';

type Option = (props: { tools: ToolController }) => JSX.Element;

const SHAPES: [BrushShape, string, LucideIcon][] = [
  ['sphere', 'Sphere', Circle],
  ['cube', 'Cube', Box],
  ['cylinder', 'Cylinder', Cylinder],
  ['box', 'Dragged box', RectangleHorizontal],
  ['line', 'Line', Slash],
];

const SWATCHES = {
  Clay: '#d9824b',
  Brick: '#bd5440',
  Sand: '#d9c78f',
  Grass: '#7fae4e',
  Blue: '#4f7fc4',
  Wood: '#8a5f3a',
  Leaves: '#4c8a43',
  Stone: '#8c8a86',
  Snow: '#f1f4f6',
};

/** The swatches of what a flood can break. */
const SWATCH_KINDS: Partial<Record<string, GroundKind>> = { Wood: 'wood', Leaves: 'leaves' };

/** A real place also offers paving, which sheds all its rain. */
const PAVING = { Paving: '#5d6168' };

/** A slider for a number of layers, which a real place shows in metres. */
function slider(label: string, value: Signal<number>, max: number, units: Units): JSX.Element {
  const text = units.isReal ? units.formatDepth(value.value) : undefined;
  return (
    <Slider
      {...{ label, text }}
      value={value.value}
      range={[1, max]}
      onInput={(chosen) => (value.value = chosen)}
    />
  );
}

/** A planet has no cube or box brush, because a box of cells cannot cross the seams between its faces. */
const PLANET_SHAPES = SHAPES.filter(([shape]) => shape !== 'cube' && shape !== 'box');

const Shapes: Option = ({ tools: { toolSettings, game } }) => (
  <div class="row">
    {(game.status.isPlanet ? PLANET_SHAPES : SHAPES).map(([shape, label, icon]) => (
      <IconButton
        key={shape}
        {...{ icon, label }}
        pressed={toolSettings.shape.value === shape}
        onClick={() => (toolSettings.shape.value = shape)}
      />
    ))}
  </div>
);

const Hollow: Option = ({ tools: { toolSettings } }) => (
  <IconButton
    icon={Donut}
    label="Hollow"
    help="Build only the shape's wall"
    pressed={toolSettings.hollow.value}
    disabled={toolSettings.shape.value === 'line'}
    onClick={() => (toolSettings.hollow.value = !toolSettings.hollow.value)}
  />
);

const Sizes: Option = ({
  tools: {
    toolSettings,
    tool,
    options,
    game: { units },
  },
}) => {
  const shape = options.includes('shape') ? toolSettings.shape.value : 'sphere';
  const diameter = tool.diameter?.(toolSettings.radius.value) ?? 2 * toolSettings.radius.value + 1;
  return (
    <>
      {shape !== 'box' && (
        <Slider
          label="Size"
          value={toolSettings.radius.value}
          range={[0, MAX_RADIUS]}
          text={units.isReal ? units.formatLength(diameter) : String(diameter)}
          onInput={(value) => (toolSettings.radius.value = value)}
        />
      )}
      {(shape === 'box' || shape === 'cylinder') &&
        slider(shape === 'box' ? 'Thickness' : 'Height', toolSettings.height, 48, units)}
    </>
  );
};

const Dose: Option = ({
  tools: {
    toolSettings,
    toolName,
    game: { units },
  },
}) => {
  const dose = toolSettings.doses[toolName.value === 'rain' ? 'rain' : 'pour'];
  return (
    <StopSlider
      label="Each dab"
      help="Holding the button gives five dabs a second"
      value={dose.value}
      stops={roundSteps(1, 1000)}
      text={units.formatDepth(showerDepth(dose.value, units))}
      onInput={(millimetres) => (dose.value = millimetres)}
    />
  );
};

const Mirrors: Option = ({ tools: { toolSettings } }) => (
  <div class="row">
    <IconButton
      icon={FlipVertical2}
      label="Mirror east and west"
      pressed={toolSettings.mirrors.value.includes(0)}
      onClick={() => toolSettings.toggleMirror(0)}
    />
    <IconButton
      icon={FlipHorizontal2}
      label="Mirror north and south"
      pressed={toolSettings.mirrors.value.includes(2)}
      onClick={() => toolSettings.toggleMirror(2)}
    />
    {toolSettings.mirrors.value.length > 0 && (
      <IconButton
        icon={Crosshair}
        label="Move the mirror"
        pressed={toolSettings.isMovingMirror.value}
        onClick={() => (toolSettings.isMovingMirror.value = !toolSettings.isMovingMirror.value)}
      />
    )}
  </div>
);

const Colors: Option = ({ tools: { toolSettings, game } }) => {
  const { palette } = game.viewState;
  const offered = { ...SWATCHES, ...(game.units.isReal && PAVING) };
  const swatches = Object.values(offered).includes(toolSettings.color.value)
    ? offered
    : { ...offered, 'Your colour': toolSettings.color.value };
  return (
    <div class="row swatches">
      {Object.entries(swatches).map(([name, hex]) => (
        <button
          key={name}
          class={`swatch ${toolSettings.material.value}`}
          style={{ backgroundColor: hex }}
          aria-label={name}
          title={SWATCH_KINDS[name] ? `${name}, which a flood can break` : name}
          aria-pressed={toolSettings.color.value === hex}
          onClick={() =>
            toolSettings.chooseColor(
              hex,
              game.view?.prediction.palette.entries ?? [],
              name in PAVING ? 'paving' : SWATCH_KINDS[name],
            )
          }
        />
      ))}
      <IconButton
        icon={Palette}
        label="Palette"
        help="More colours, glass, metal and glow, and kinds of ground"
        pressed={palette.value}
        onClick={() => (palette.value = !palette.value)}
      />
    </div>
  );
};

const Sand: Option = ({ tools: { toolSettings, game } }) => {
  const { sandAction, binding, castleHeight } = toolSettings;
  const action = sandAction.value;
  return (
    <>
      <Choice
        label="What to do with sand"
        value={action}
        options={{ pour: 'Pour', scoop: 'Scoop', castle: 'Castle', bind: 'Turn into' }}
        onChoose={(chosen) => (sandAction.value = chosen)}
      />
      {(action === 'pour' || action === 'bind') && (
        <Choice
          label="Kind of sand"
          value={binding.value}
          options={{ loose: 'Loose', packed: 'Packed', grass: 'Grass' }}
          onChoose={(chosen) => (binding.value = chosen)}
        />
      )}
      {action === 'castle' && slider('Height', castleHeight, 8, game.units)}
    </>
  );
};

function promptFor({ load, pasting, willBeCut }: Selection): string {
  if (willBeCut) return 'It is larger than this world, and will be cut off. Click to put it down';
  if (load.value) return 'Click to put it down';
  return pasting.value ? 'Placing…' : 'Drag across the ground round something';
}

const SelectionActions: Option = ({ tools: { selection, shelf, size } }) => {
  const [box, load, clipboard] = [selection.box.value, selection.load.value, selection.clipboard.value];
  const action = (icon: LucideIcon, label: string, onClick: () => void): JSX.Element => (
    <IconButton {...{ icon, label, onClick }} text={label} />
  );
  const change = (icon: LucideIcon, label: string, how: Orientation): JSX.Element =>
    action(icon, label, () => selection.transform(how));
  const keep = (): void => {
    const model = selection.toModel();
    if (model) shelf.keep(model);
  };
  const setLayers = (bottom: number, top: number): void => {
    if (box)
      selection.box.value = [
        [box[0][0], bottom, box[0][2]],
        [box[1][0], top, box[1][2]],
      ];
  };
  return (
    <>
      {!box && <span class="quiet prompt">{promptFor(selection)}</span>}
      {!box && !load && selection.isBusy && action(X, 'Cancel', () => selection.cancel())}
      {box && action(Move, 'Move', () => selection.move())}
      {box && action(Copy, 'Copy', () => selection.copy())}
      {box && action(BookmarkPlus, 'Keep', keep)}
      {clipboard && !load && action(ClipboardPaste, 'Paste', () => selection.carry(clipboard))}
      {(box ?? load) && (
        <>
          {change(RotateCcw, 'Turn', turnAbout(1))}
          {change(Rotate3d, 'Tip', turnAbout(0))}
          {change(FlipVertical2, 'Flip', flipAlong(0))}
          {box && action(Trash2, 'Delete', () => selection.erase())}
          {load ? action(X, 'Cancel', () => selection.cancel()) : action(X, 'Done', () => selection.forget())}
        </>
      )}
      {box && (
        <div class="row wrap">
          <Slider
            label="Bottom"
            value={box[0][1]}
            range={[0, size[1] - 1]}
            onInput={(y) => setLayers(y, Math.max(y, box[1][1]))}
          />
          <Slider
            label="Top"
            value={box[1][1]}
            range={[0, size[1] - 1]}
            onInput={(y) => setLayers(Math.min(y, box[0][1]), y)}
          />
        </div>
      )}
    </>
  );
};

export const TOOL_OPTIONS: Record<ToolOption, Option> = {
  shape: Shapes,
  hollow: Hollow,
  size: Sizes,
  mirror: Mirrors,
  color: Colors,
  strength: ({ tools }) => slider('Lift', tools.toolSettings.strength, 8, tools.game.units),
  sand: Sand,
  sandUndo: () => <span class="quiet prompt">Undo leaves sand that has slid or washed away.</span>,
  twoEnds: ({ tools }) => (
    <span class="quiet prompt">
      {tools.toolSettings.firstEnd.value
        ? 'Now click where the water comes out'
        : 'Click or drag from where it draws water'}
    </span>
  ),
  dose: Dose,
  gateHeight: ({ tools }) => slider('Gate height', tools.toolSettings.gateHeight, 32, tools.game.units),
  selection: SelectionActions,
  path: PathOptions,
  shelf: ShelfOptions,
};

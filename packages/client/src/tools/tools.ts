import type { FillEdit } from '@spillway/shared/edits/commands/fill';
import { type FixtureKind, KIND_NAMES } from '@spillway/shared/fixtures/fixture';
import type { Right } from '@spillway/shared/sync/protocol/access';
import { AIR } from '@spillway/shared/voxels/chunk';
import { voxelAt } from '@spillway/shared/voxels/voxels';
import {
  ArrowDownToLine,
  Castle,
  ChartSpline,
  CloudRain,
  Droplets,
  Equal,
  FlaskConical,
  Hand,
  LifeBuoy,
  type LucideIcon,
  MapPinPlus,
  Mountain,
  Paintbrush,
  PaintBucket,
  Pipette,
  Radar,
  Route,
  Ruler,
  Shapes,
  Shovel,
  Spline,
  SquareDashed,
  SquarePlus,
  Trees,
  WavesArrowDown,
  WavesArrowUp,
} from 'lucide-preact';
import { bucket, rainBrush, shapeBrush } from './brushes';
import { fixtureTool } from './fixture-tool';
import { landBrush } from './land';
import { sandBrush, scoopingSand } from './sand';
import { dragSection } from './section';
import { type Aim, spotPreview, type Tool, type ToolContext } from './tool';
import { tracerTool } from './tracers';

const SHAPED = ['shape', 'size', 'mirror'] as const;
const COLORED = [...SHAPED, 'color'] as const;
const LAND = { options: ['size', 'strength', 'mirror'], tint: '#ffffff' } as const;
const WATER = { options: SHAPED, tint: '#35b3f5' } as const;
const PLAIN = { tint: '#ffffff', hover: spotPreview };

function fillAt({ toolSettings, voxels }: ToolContext, { voxel }: Aim): FillEdit[] {
  return voxelAt(voxels, ...voxel) === AIR ? [] : [{ tool: 'fill', at: voxel, ...toolSettings.paint }];
}

export const TOOLS = {
  look: { label: 'Look', help: 'Drag to turn the world', icon: Hand, tint: '#ffffff' },
  dig: {
    label: 'Dig',
    help: 'Take voxels or sand away',
    icon: Shovel,
    options: SHAPED,
    tint: '#ff6a4d',
    ...scoopingSand(shapeBrush('remove')),
  },
  build: {
    label: 'Shapes',
    help: 'Add voxels',
    icon: Shapes,
    options: ['shape', 'hollow', 'size', 'mirror', 'color'],
    ...shapeBrush('add'),
  },
  path: {
    label: 'Path',
    help: 'Click points, for a channel, a wall, a pipe or an aqueduct',
    icon: Route,
    flatOnly: true,
    options: ['path', 'mirror', 'color'],
    tint: '#1273b8',
    hover: ({ path }, aim) => path.hover(aim),
    rest: ({ path }) => path.hover(null),
    click: ({ path }, aim) => aim && path.add(aim),
  },
  stamps: {
    label: 'Stamps',
    help: 'Put down trees, houses, parts of bridges, and what you have kept',
    icon: Trees,
    flatOnly: true,
    options: ['shelf'],
    tint: '#1273b8',
    hover: ({ shelf }, aim) => shelf.hover(aim),
    press: ({ shelf }, aim) => shelf.press(aim),
  },
  paint: {
    label: 'Brush',
    help: 'Colour voxels',
    icon: Paintbrush,
    options: COLORED,
    ...shapeBrush('paint'),
  },
  fill: {
    label: 'Fill',
    help: 'Colour all the touching voxels of one colour',
    icon: PaintBucket,
    options: ['mirror', 'color'],
    hover: (tools, aim) => ({ outlines: [{ sphere: aim.voxel, radius: 0 }], edits: fillAt(tools, aim) }),
    click(tools, aim) {
      tools.beginStroke();
      for (const edit of aim ? fillAt(tools, aim) : []) tools.make(edit);
    },
  },
  pick: {
    label: 'Pick',
    help: 'Take a colour from the world, as Alt-click does with any tool',
    icon: Pipette,
    options: ['color'],
    tint: '#ffffff',
    hover: (_, { voxel }) => ({ outlines: [{ sphere: voxel, radius: 0 }] }),
    click({ toolSettings, voxels, game }, aim) {
      const voxel = aim ? voxelAt(voxels, ...aim.voxel) : AIR;
      if (voxel !== AIR && game.view) toolSettings.pickColor(game.view.prediction.palette.entries, voxel);
    },
  },
  raise: { label: 'Raise', help: 'Pull up a hill', icon: Mountain, ...LAND, ...landBrush('raise') },
  lower: {
    label: 'Lower',
    help: 'Press down a hollow',
    icon: ArrowDownToLine,
    ...LAND,
    ...landBrush('lower'),
  },
  flatten: {
    label: 'Flatten',
    help: 'Level the land to where the stroke begins',
    icon: Equal,
    ...LAND,
    ...landBrush('flatten'),
  },
  smooth: { label: 'Smooth', help: 'Soften bumps and cliffs', icon: Spline, ...LAND, ...landBrush('smooth') },
  sand: {
    label: 'Sand',
    help: 'Pour and scoop sand, and build castles of it',
    icon: Castle,
    options: ['sand', 'size', 'mirror', 'sandUndo'],
    tint: '#ffffff',
    ...sandBrush(),
  },
  select: {
    label: 'Select',
    help: 'Drag round something, to move, copy, turn or flip it',
    icon: SquareDashed,
    options: ['selection'],
    tint: '#1273b8',
    hover: ({ selection }, aim) => selection.hover(aim),
    press: ({ selection }, aim) => selection.press(aim),
  },
  pour: {
    label: 'Bucket',
    help: 'Hold to pour water',
    icon: Droplets,
    ...WATER,
    options: ['shape', 'size', 'dose', 'mirror'],
    ...bucket(),
  },
  rain: {
    label: 'Rain',
    help: 'Hold to make it rain here',
    icon: CloudRain,
    ...WATER,
    options: ['size', 'dose'],
    ...rainBrush(),
  },
  flood: {
    label: 'Flood',
    help: 'Fill the brush with water, from the ground up',
    icon: WavesArrowUp,
    ...WATER,
    ...shapeBrush('flood'),
  },
  drain: {
    label: 'Drain',
    help: 'Hold to take water away',
    icon: WavesArrowDown,
    ...WATER,
    tint: '#f5c542',
    ...shapeBrush('drain'),
  },
  ...(Object.fromEntries(KIND_NAMES.map((kind) => [kind, fixtureTool(kind)])) as Record<FixtureKind, Tool>),
  measure: {
    label: 'Measure',
    help: 'Point to read the water, and click for the land that drains there',
    icon: Ruler,
    ...PLAIN,
    seesThroughGlass: true,
    click: ({ game, voxels }, aim) =>
      (game.viewState.spot.value = aim && voxels.grid.contains(aim.air[0], 0, aim.air[2]) ? aim.air : null),
  },
  section: {
    label: 'Section',
    help: 'Drag a line, to chart the bed and the water along it',
    icon: ChartSpline,
    ...PLAIN,
    seesThroughGlass: true,
    press: dragSection,
  },
  dye: {
    label: 'Dye',
    help: 'Click, drag or hold to colour the water, and see where it goes',
    icon: FlaskConical,
    tint: '#ff2d87',
    ...tracerTool('dye'),
  },
  floats: {
    label: 'Floats',
    help: 'Click or drag to scatter floats on the water',
    icon: LifeBuoy,
    tint: '#ff6a1a',
    ...tracerTool('floats'),
  },
  point: {
    label: 'Point',
    help: 'Show everybody a spot',
    icon: Radar,
    ...PLAIN,
    click: ({ game }, aim) => aim && game.replica.ping(aim.air),
  },
} satisfies Record<string, Tool>;

export type ToolName = keyof typeof TOOLS;

/** A button of the toolbar. Its key chooses it, and each further press steps through its tools. */
export interface ToolGroup {
  label: string;
  icon: LucideIcon;
  key: string;
  tools: readonly ToolName[];
  /** The right that these tools need. The default is `edit`, and null means that everybody may use them. */
  right?: Right | null;
  /** Whether the group is hidden on a planet. */
  flatOnly?: boolean;
}

export const GROUPS: readonly ToolGroup[] = [
  { label: 'Look', icon: Hand, key: 'v', tools: ['look'], right: null },
  { label: 'Dig', icon: Shovel, key: 'x', tools: ['dig'] },
  { label: 'Build', icon: SquarePlus, key: 'b', tools: ['build', 'path', 'stamps'] },
  { label: 'Paint', icon: Paintbrush, key: 'p', tools: ['paint', 'fill', 'pick'] },
  { label: 'Land', icon: Mountain, key: 'l', tools: ['raise', 'lower', 'flatten', 'smooth', 'sand'] },
  { label: 'Select', icon: SquareDashed, key: 'c', tools: ['select'], flatOnly: true },
  { label: 'Pour', icon: Droplets, key: 'u', tools: ['pour', 'rain', 'flood', 'drain'] },
  { label: 'Place', icon: MapPinPlus, key: 'g', tools: KIND_NAMES },
  { label: 'Measure', icon: Ruler, key: 'i', tools: ['measure', 'section', 'dye', 'floats'], right: null },
  { label: 'Point', icon: Radar, key: 'h', tools: ['point'], right: 'ping' },
];

export function groupOf(name: ToolName): ToolGroup {
  return GROUPS.find(({ tools }) => tools.includes(name)) ?? GROUPS[0];
}

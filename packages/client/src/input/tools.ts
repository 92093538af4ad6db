import type { BrushEdit, RainEdit } from '@spillway/shared/edits/command';
import {
  CloudRain,
  Droplets,
  Hand,
  type LucideIcon,
  MapPinPlus,
  Paintbrush,
  Ruler,
  Shovel,
  SquarePlus,
  WavesArrowDown,
  WavesArrowUp,
} from 'lucide-preact';

export interface Tool {
  label: string;
  help: string;
  icon: LucideIcon;
  key: string;
  /** What a dab does. A tool with none leaves drags to the camera. */
  edit?: (BrushEdit | RainEdit)['tool'];
  /** Whether it aims at the voxel that is pointed at, and not at the air in front of it. */
  within?: boolean;
  /** Whether it goes on while it is held still. */
  runs?: boolean;
  /** Of its preview. A tool with none uses the chosen colour. */
  tint?: string;
}

const WATER = '#35b3f5';

export const TOOLS = {
  look: { label: 'Look', help: 'Drag to turn the world', icon: Hand, key: 'v', tint: '#fff' },
  dig: {
    label: 'Dig',
    help: 'Take voxels away',
    icon: Shovel,
    key: 'x',
    edit: 'remove',
    within: true,
    tint: '#ff6a4d',
  },
  build: { label: 'Build', help: 'Add voxels', icon: SquarePlus, key: 'b', edit: 'add' },
  paint: { label: 'Paint', help: 'Colour voxels', icon: Paintbrush, key: 'p', edit: 'paint', within: true },
  pour: {
    label: 'Pour',
    help: 'Hold to pour water',
    icon: Droplets,
    key: 'o',
    edit: 'pour',
    runs: true,
    tint: WATER,
  },
  rain: {
    label: 'Rain',
    help: 'Hold to make it rain here',
    icon: CloudRain,
    key: 'r',
    edit: 'rain',
    runs: true,
    tint: WATER,
  },
  flood: {
    label: 'Flood',
    help: 'Fill with water up to the top of the brush',
    icon: WavesArrowUp,
    key: 'l',
    edit: 'flood',
    runs: true,
    tint: WATER,
  },
  drain: {
    label: 'Drain',
    help: 'Hold to take water away',
    icon: WavesArrowDown,
    key: 'n',
    edit: 'drain',
    runs: true,
    tint: '#f5c542',
  },
  place: {
    label: 'Place',
    help: 'Springs, sinks, gates, boats, gauges and fountains',
    icon: MapPinPlus,
    key: 'g',
    tint: '#fff',
  },
  measure: {
    label: 'Measure',
    help: 'Point to read the water, and click for the land that drains there',
    icon: Ruler,
    key: 'i',
    tint: '#fff',
  },
} satisfies Record<string, Tool>;

export type ToolName = keyof typeof TOOLS;

export const TOOL_NAMES = Object.keys(TOOLS) as ToolName[];

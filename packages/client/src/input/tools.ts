import type { BrushEdit } from '@spillway/shared/edits/command';
import {
  Droplets,
  Hand,
  type LucideIcon,
  Paintbrush,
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
  /** What a dab does. A tool with none leaves the pointer to the camera. */
  edit?: BrushEdit['tool'];
  /** Whether its shape is centred on the cell in front of the face that is pointed at, or on the voxel behind it. */
  inFront?: boolean;
  /** Whether it goes on while it is held still. */
  runs?: boolean;
  /** Of its preview. A tool with none uses the chosen colour. */
  tint?: string;
}

const WATER = '#35b3f5';

export const TOOLS = {
  look: { label: 'Look', help: 'Drag to turn the world', icon: Hand, key: 'v', tint: '#fff' },
  dig: { label: 'Dig', help: 'Take voxels away', icon: Shovel, key: 'x', edit: 'remove', tint: '#ff6a4d' },
  build: { label: 'Build', help: 'Add voxels', icon: SquarePlus, key: 'b', edit: 'add', inFront: true },
  paint: { label: 'Paint', help: 'Colour voxels', icon: Paintbrush, key: 'p', edit: 'paint' },
  pour: {
    label: 'Pour',
    help: 'Hold to pour water',
    icon: Droplets,
    key: 'o',
    edit: 'pour',
    inFront: true,
    runs: true,
    tint: WATER,
  },
  flood: {
    label: 'Flood',
    help: 'Fill with water up to the top of the brush',
    icon: WavesArrowUp,
    key: 'l',
    edit: 'flood',
    inFront: true,
    runs: true,
    tint: WATER,
  },
  drain: {
    label: 'Drain',
    help: 'Hold to take water away',
    icon: WavesArrowDown,
    key: 'n',
    edit: 'drain',
    inFront: true,
    runs: true,
    tint: '#f5c542',
  },
} satisfies Record<string, Tool>;

export type ToolName = keyof typeof TOOLS;

export const TOOL_NAMES = Object.keys(TOOLS) as ToolName[];

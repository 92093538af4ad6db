import type { Command, VoxelEdit } from '@spillway/shared/edits/command';
import type { Replica } from '@spillway/shared/sync/replica/replica';
import type { Vec3 } from '@spillway/shared/vector';
import type { LiveVoxels } from '@spillway/shared/voxels/voxels';
import type { LucideIcon } from 'lucide-preact';
import type { Ray } from 'three/webgpu';
import type { BodyState } from '../body/body-state';
import type { CameraRig } from '../camera/camera-rig';
import type { Engine } from '../engine/engine';
import type { Outline } from '../render/overlays/outline-mesh';
import type { WorldView } from '../render/world-view';
import type { CommandSender } from '../session/command-sender';
import type { Sound } from '../sound/sound';
import type { OptimisticSettings } from '../state/optimistic-settings';
import type { Status } from '../state/status';
import type { ViewState } from '../state/view-state';
import type { Units } from '../text/units';
import type { ToolSettings } from './tool-settings';

/**
 * Where the pointer meets the world: the voxel, the cell of air in front of it, and the normal of the face between
 * them.
 */
export interface Aim {
  voxel: Vec3;
  air: Vec3;
  normal: Vec3;
  /** If the pointer is on sand, its height in that column, in voxels. `air` holds that height, and `voxel` may be empty. */
  sand?: number;
  /** Whether the voxel is a wall of glass, and the air is that on its far side. */
  isBehindGlass?: true;
}

/** What a tool would do: as see-through shapes, and as edits that are shown but not made. */
export interface Preview {
  outlines?: Outline[];
  edits?: VoxelEdit[];
  /** Sizes to show beside the pointer. */
  caption?: string;
}

/** What a tool does between a press and its release. */
export interface Gesture {
  /** Called every few pixels along the pointer's path. The aim refers to the voxels as they were at the press. */
  move(aim: Aim | null, ray: Ray): void;
  preview(): Preview;
  /** Called five times a second while the button is held. */
  repeat?(): void;
  /** Called at the release, unless the gesture was cancelled. */
  end?(): void;
}

/** The parts of the page that the tools act on. */
export interface ToolDeps extends CommandSender {
  readonly status: Status;
  readonly units: Units;
  readonly viewState: ViewState;
  readonly optimistic: OptimisticSettings;
  readonly rig: Pick<CameraRig, 'pick' | 'sand' | 'rayAt' | 'space' | 'pixelSize'>;
  readonly body: Pick<BodyState, 'isIn'>;
  readonly sound: Pick<Sound, 'play'>;
  readonly replica: Pick<Replica<Engine>, 'ping' | 'drop'>;
  /** Null until the world has arrived, and while the graphics are being replaced. */
  readonly view: Pick<WorldView, 'world' | 'animator' | 'voxels' | 'prediction' | 'sandPrediction'> | null;
}

/** What a tool is given to work with. */
export interface ToolContext {
  readonly game: ToolDeps;
  readonly toolSettings: ToolSettings;
  /** The voxels as the player sees them, with the edits that the server has not answered yet. */
  readonly voxels: LiveVoxels;
  /** The size of the world, in voxels. */
  readonly size: Vec3;
  readonly selection: { hover(aim: Aim): Preview; press(aim: Aim): Gesture };
  readonly path: { hover(aim: Aim | null): Preview; add(aim: Aim): void };
  readonly shelf: { hover(aim: Aim): Preview; press(aim: Aim): Gesture };
  /** Starts a stroke, which is what one undo takes back, and returns its number. */
  beginStroke(): number;
  /** Sends a command and its mirror images, as part of the latest stroke. */
  make(command: Command): void;
}

export type ToolOption =
  | 'shape'
  | 'hollow'
  | 'size'
  | 'color'
  | 'mirror'
  | 'strength'
  | 'sand'
  | 'sandUndo'
  | 'gateHeight'
  | 'twoEnds'
  | 'dose'
  | 'selection'
  | 'path'
  | 'shelf';

export interface Tool {
  label: string;
  help: string;
  icon: LucideIcon;
  options?: readonly ToolOption[];
  /** The colour of the tool's preview. The default is the chosen paint colour. */
  tint?: string;
  /** Whether the tool is hidden on a planet. */
  flatOnly?: true;
  /** Whether the tool aims at the water behind a wall of glass. */
  seesThroughGlass?: true;
  /** Returns the tool's width in voxels for a size setting. The default is `2 * radius + 1`. */
  diameter?(radius: number): number;
  hover?(tools: ToolContext, aim: Aim): Preview;
  /** What the tool shows while the pointer is off the world. */
  rest?(tools: ToolContext): Preview;
  /** Starts a gesture. A tool without this leaves drags to the camera, and gets clicks. */
  press?(tools: ToolContext, aim: Aim, ray: Ray): Gesture;
  click?(tools: ToolContext, aim: Aim | null): void;
}

/** The preview of a tool that acts on a spot. */
export function spotPreview(_: ToolContext, { air }: Aim): Preview {
  return { outlines: [{ sphere: air, radius: 1 }] };
}

import type { VoxelEdit } from '@spillway/shared/edits/command';
import type { Vec3 } from '@spillway/shared/vector';
import type { LucideIcon } from 'lucide-preact';
import type { Ray } from 'three/webgpu';
import type { Outline } from '../render/overlays/outline-mesh';
import type { ToolController } from './tool-controller';

/** Where the pointer meets the world: the voxel, the air in front of it, and the way from the one to the other. */
export interface Aim {
  voxel: Vec3;
  air: Vec3;
  normal: Vec3;
}

/** What a tool would do: as see-through shapes, and as edits that are shown but not made. */
export interface Preview {
  outlines?: Outline[];
  edits?: VoxelEdit[];
}

/** From a press to its release. */
export interface Gesture {
  /** Called for every few pixels on the pointer's way. The aim is in the voxels as they were at the press. */
  move(aim: Aim | null, ray: Ray): void;
  preview(): Preview;
  /** Five times a second while it is held. */
  repeat?(): void;
  /** Not called if it is cancelled. */
  end?(): void;
}

export type ToolOption = 'shape' | 'size' | 'color' | 'mirror' | 'strength' | 'gateHeight' | 'selection';

export interface Tool {
  label: string;
  help: string;
  icon: LucideIcon;
  options?: readonly ToolOption[];
  /** Of its preview. A tool with none uses the chosen colour. */
  tint?: string;
  /** Voxels across at a setting of the size, if it is not a brush's. */
  across?(radius: number): number;
  hover?(tools: ToolController, aim: Aim): Preview;
  /** A tool with no gesture leaves drags to the camera, and gets clicks. */
  press?(tools: ToolController, aim: Aim): Gesture;
  click?(tools: ToolController, aim: Aim | null): void;
}

/** The preview of a tool that acts on a spot. */
export function spotPreview(_: ToolController, { air }: Aim): Preview {
  return { outlines: [{ sphere: air, radius: 1 }] };
}

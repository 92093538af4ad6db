import { faceOf } from './faces';
import type { Tool } from './tool';

/** Stands in for a tool's own behaviour until a click has moved the mirrors. */
export const MOVING_MIRROR: Pick<Tool, 'hover' | 'rest' | 'press' | 'click'> = {
  hover: (_, { air }) => ({ outlines: [{ sphere: air, radius: 0 }], caption: 'Put the mirror here' }),
  rest: () => ({ caption: 'Choose a spot for the mirror' }),
  press: undefined,
  click({ toolSettings, voxels }, aim) {
    if (!aim) return;
    // The mirror goes through the middle of a column, or along the face of a wall.
    const [face, { voxel }] = [faceOf(voxels, aim), aim];
    toolSettings.mirrorAt.value = [voxel[0] + (1 + face[0]) / 2, voxel[2] + (1 + face[2]) / 2];
    toolSettings.isMovingMirror.value = false;
  },
};

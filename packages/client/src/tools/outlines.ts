import type { Outline } from '../render/overlays/outline-mesh';
import type { ToolController } from './tool-controller';

/** Returns the outlines to draw, each with its colour: the tool's preview, the selection and the mirror planes. */
export function outlinesOf(tools: ToolController): [Outline, string][] {
  const box = tools.toolName.value === 'select' ? tools.selection.box.value : null;
  const planes = tools.mirrors.map((axis): Outline => {
    const [width, height, depth] = tools.size;
    const [x, , z] = tools.mirrorSpan.map((length) => [(length - 1) >> 1, length >> 1]);
    return {
      frame: true,
      box:
        axis === 0
          ? [
              [x[0], 0, 0],
              [x[1], height >> 1, depth - 1],
            ]
          : [
              [0, 0, z[0]],
              [width - 1, height >> 1, z[1]],
            ],
    };
  });
  const frames = [...planes, ...(box ? [{ box, frame: true }] : [])];
  return [
    ...tools.preview.value.outlines.map((each): [Outline, string] => [each, tools.tint]),
    ...frames.map((each): [Outline, string] => [each, '#1273b8']),
  ];
}

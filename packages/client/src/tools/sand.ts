/** The Sand tool, and what the Dig and Land tools do on sand. */
import { groundAt, type SandCommand } from '@spillway/shared/edits/commands/sand';
import type { Vec3 } from '@spillway/shared/vector';
import type { WorldView } from '../render/world-view';
import { ROUNDING } from './brushes';
import { discGesture, discPreview } from './disc-gesture';
import type { Aim, Gesture, Tool, ToolContext } from './tool';

/** How deep one dab pours or scoops, in voxels. */
const DAB_DEPTH = 0.5;

function radiusOf({ toolSettings }: ToolContext): number {
  return toolSettings.radius.value + ROUNDING;
}

/** The ground at a cell as the player sees it, with the sand of their unanswered edits. */
function groundSeenAt({ game }: ToolContext, cell: Vec3): ReturnType<typeof groundAt> {
  return groundAt((game.view as WorldView).sandPrediction.draft, cell);
}

/** The height of the sand under the pointer, in voxels. Null if the pointer is on anything else. */
export function sandLevelAt(tools: ToolContext, { air, normal }: Aim): number | null {
  const { level, isSand } = groundSeenAt(tools, air);
  return isSand && normal[1] === 1 ? level : null;
}

export function sandBrush(): Pick<Tool, 'hover' | 'press'> {
  return {
    hover: (tools, { air }) => discPreview(air, radiusOf(tools)),
    press(tools, first) {
      const { sandAction, binding, castleHeight } = tools.toolSettings;
      const radius = radiusOf(tools);
      if (sandAction.value === 'castle') {
        // A whole stroke has one level, so a drag makes a wall with a flat top.
        const level = groundSeenAt(tools, first.air).level + castleHeight.value;
        const tower = (at: Vec3): SandCommand => ({ tool: 'sandTower', at, radius, level });
        // The dabs are closer than others, as their hard edge would show each one.
        return withoutRepeat(discGesture(tools, first, radius, tower, Math.max(1, radius / 3)));
      }
      const fields = {
        pour: { amount: DAB_DEPTH, binding: binding.value },
        scoop: { amount: -DAB_DEPTH },
        bind: { amount: 0, binding: binding.value },
      }[sandAction.value];
      return discGesture(tools, first, radius, (at) => ({ tool: 'sand', at, radius, ...fields }));
    },
  };
}

/** Makes a tool that digs voxels scoop instead, in a stroke that begins on sand. A box or a line still digs voxels. */
export function scoopingSand(dig: Pick<Tool, 'hover' | 'press'>): Pick<Tool, 'hover' | 'press'> {
  const scoops = (tools: ToolContext, aim: Aim): boolean =>
    !tools.toolSettings.isDrawn && sandLevelAt(tools, aim) !== null;
  return {
    hover: (tools, aim) =>
      scoops(tools, aim) ? discPreview(aim.air, radiusOf(tools)) : (dig.hover?.(tools, aim) ?? {}),
    press(tools, aim, ray) {
      if (!scoops(tools, aim)) return dig.press?.(tools, aim, ray) as Gesture;
      const radius = radiusOf(tools);
      // The sides of a hollow this deep are about as steep as sand can rest.
      const amount = -(radius + 1) / 2;
      return withoutRepeat(discGesture(tools, aim, radius, (at) => ({ tool: 'sand', at, radius, amount })));
    },
  };
}

function withoutRepeat(gesture: Gesture): Gesture {
  return { ...gesture, repeat: () => undefined };
}

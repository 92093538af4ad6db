import type { TerrainEdit } from '@spillway/shared/edits/commands/ground';
import type { Vec3 } from '@spillway/shared/vector';
import { discGesture, discPreview } from './disc-gesture';
import { sandLevelAt } from './sand';
import type { Tool, ToolContext } from './tool';

/** How far one dab moves sand, in voxels, for each step of the Lift slider. */
const SAND_PER_LIFT = 1 / 4;

/** The Raise, Lower, Flatten and Smooth tools. A stroke that begins on sand shapes sand, and any other shapes voxels. */
export function landBrush(tool: TerrainEdit['tool']): Pick<Tool, 'diameter' | 'hover' | 'press'> {
  const radiusOf = ({ toolSettings }: ToolContext): number => 2 * toolSettings.radius.value + 1.5;
  const editAt = (tools: ToolContext, at: Vec3): TerrainEdit => ({
    tool,
    at,
    radius: radiusOf(tools),
    amount: tools.toolSettings.strength.value,
    color: tools.toolSettings.color.value,
  });
  return {
    diameter: (radius) => 4 * radius + 3,
    hover: (tools, aim) => ({
      ...discPreview(aim.air, radiusOf(tools)),
      // A hill that is only previewed would stand in front of a walker's eyes wherever they went.
      edits: sandLevelAt(tools, aim) === null && !tools.game.body.isIn.value ? [editAt(tools, aim.air)] : [],
    }),
    press(tools, first) {
      const [radius, level] = [radiusOf(tools), sandLevelAt(tools, first)];
      // A whole stroke flattens to the height at which it began.
      return discGesture(tools, first, radius, ([x, y, z]) => {
        if (level === null)
          return { ...editAt(tools, [x, tool === 'flatten' ? first.air[1] : y, z]), radius };
        const amount = SAND_PER_LIFT * tools.toolSettings.strength.value;
        return { tool: 'shapeSand', how: tool, at: [x, y, z], radius, amount, level };
      });
    },
  };
}

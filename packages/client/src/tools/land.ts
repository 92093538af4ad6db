import type { TerrainEdit } from '@spillway/shared/edits/commands/ground';
import type { Vec3 } from '@spillway/shared/vector';
import { between, distance } from './paths';
import type { Tool, ToolContext } from './tool';

/** The Raise, Lower, Flatten and Smooth tools. They dab along a drag, and repeat while the pointer is held still. */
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
    hover: (tools, { air }) => ({
      outlines: [{ sphere: air, radius: radiusOf(tools), flat: true }],
      edits: [editAt(tools, air)],
    }),
    press(tools, first) {
      const { grid } = tools.voxels;
      let [last, latest] = [first.air, first.air];
      const dab = ([x, y, z]: Vec3): void => {
        last = [x, y, z];
        // A whole stroke flattens to the height at which it began.
        tools.make(editAt(tools, [x, tool === 'flatten' ? first.air[1] : y, z]));
      };
      dab(last);
      return {
        move(aim) {
          latest = aim?.air ?? latest;
          const [from, steps] = [
            last,
            Math.floor(distance(grid, last, latest) / Math.max(1, radiusOf(tools) / 2)),
          ];
          for (let step = 1; step <= steps; step++) dab(between(grid, from, latest, step / steps));
        },
        preview: () => ({ outlines: [{ sphere: latest, radius: radiusOf(tools), flat: true }] }),
        repeat: () => dab(latest),
      };
    },
  };
}

import type { TerrainEdit } from '@spillway/shared/edits/ground';
import type { Vec3 } from '@spillway/shared/vector';
import type { Hands } from './hands';
import { between, distance } from './paths';
import type { Tool } from './tool';

/** Raise, lower, flatten and smooth. They work along a drag, and go on while they are held still. */
export function landBrush(tool: TerrainEdit['tool']): Pick<Tool, 'across' | 'hover' | 'press'> {
  const radiusOf = ({ kit }: Hands): number => 2 * kit.radius.value + 1.5;
  const editAt = (hands: Hands, at: Vec3): TerrainEdit => ({
    tool,
    at,
    radius: radiusOf(hands),
    amount: hands.kit.strength.value,
    color: hands.kit.color.value,
  });
  return {
    across: (radius) => 4 * radius + 3,
    hover: (hands, { air }) => ({
      outlines: [{ sphere: air, radius: radiusOf(hands), flat: true }],
      edits: [editAt(hands, air)],
    }),
    press(hands, first) {
      const { grid } = hands.voxels;
      let [last, latest] = [first.air, first.air];
      const dab = ([x, y, z]: Vec3): void => {
        last = [x, y, z];
        // All of a stroke flattens to the height that it began at.
        hands.make(editAt(hands, [x, tool === 'flatten' ? first.air[1] : y, z]));
      };
      dab(last);
      return {
        move(aim) {
          latest = aim?.air ?? latest;
          const [from, steps] = [
            last,
            Math.floor(distance(grid, last, latest) / Math.max(1, radiusOf(hands) / 2)),
          ];
          for (let step = 1; step <= steps; step++) dab(between(grid, from, latest, step / steps));
        },
        preview: () => ({ outlines: [{ sphere: latest, radius: radiusOf(hands), flat: true }] }),
        repeat: () => dab(latest),
      };
    },
  };
}

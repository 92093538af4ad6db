/** The tools that work by a shape: dabbed along a drag, held, or dragged out as a box or a line. */
import type { BrushEdit, Command } from '@spillway/shared/edits/command';
import { boundsOf, enclose, type Shape } from '@spillway/shared/edits/shapes/shapes';
import { LIMITS } from '@spillway/shared/limits';
import { add, clamp, scale, sizeOfBox, type Vec3 } from '@spillway/shared/vector';
import { ONE } from '@spillway/shared/water/units';
import { Plane, type Ray, Vector3 } from 'three/webgpu';
import type { Units } from '../text/units';
import { formatSize, formatSpan } from '../text/sizes';
import { faceOf, floorBefore } from './faces';
import { between, distance } from './paths';
import type { Aim, Gesture, Preview, Tool, ToolContext } from './tool';

/** Added to a brush's radius. A sphere with a whole radius has a single voxel sticking out of each side. */
export const ROUNDING = 0.45;
/** Two successive aims that are further apart in the world than this many pixels cover are on different hills. */
const JUMP_PIXELS = 24;
/** The depth of one dab of rain, in voxels. At five dabs a second, that is ten times a hard storm. */
const RAIN_DEPTH = 0.04;

const UP: Vec3 = [0, 1, 0];

type Behaviour = Pick<Tool, 'diameter' | 'hover' | 'press'>;

function isJump({ game: { rig }, voxels: { grid } }: ToolContext, from: Vec3, [x, y, z]: Vec3): boolean {
  // A planet's map shows no heights, and its globe shows them flattened, so only part of a height difference counts.
  const fraction = grid.globe && !rig.space.radiusAt ? 0 : rig.space.thickness;
  return distance(grid, from, [x, from[1] + fraction * (y - from[1]), z]) > 4 + JUMP_PIXELS * rig.pixelSize;
}

/** The `axis` of a shape that stands out from a face. */
function axisAlong(face: Vec3): { axis?: 'x' | 'z' } {
  return face[1] === 0 ? { axis: face[0] === 0 ? 'z' : 'x' } : {};
}

export function shapeBrush(tool: BrushEdit['tool']): Behaviour {
  const isWater = tool === 'pour' || tool === 'flood' || tool === 'drain';
  const inward = tool === 'remove' || tool === 'paint';
  const cellOf = (aim: Aim): Vec3 => (inward ? aim.voxel : aim.air);
  const editOf = ({ toolSettings }: ToolContext, shape: Shape): BrushEdit =>
    tool === 'add' || tool === 'paint' ? { tool, shape, ...toolSettings.paint } : { tool, shape };
  const isHollow = ({ toolSettings }: ToolContext): boolean =>
    tool === 'add' && toolSettings.hollow.value && toolSettings.shape.value !== 'line';
  /** A cylinder and a hollow box grow out of a face, or into it. Water has only an up. */
  const faceAt = ({ voxels }: ToolContext, aim: Aim): Vec3 => (isWater ? UP : faceOf(voxels, aim));
  const dabAt = (tools: ToolContext, cell: Vec3, face = UP): Shape => {
    const { toolSettings } = tools;
    const hollow = isHollow(tools) && { hollow: true };
    const ball = { sphere: cell, radius: toolSettings.radius.value + ROUNDING };
    if (toolSettings.shape.value === 'cylinder') {
      const height = toolSettings.height.value;
      const [cylinder] = enclose([cell, add(cell, scale(face, (inward ? -1 : 1) * (height - 1)))]);
      return { cylinder, radius: ball.radius, height, ...axisAlong(face), ...hollow };
    }
    if (toolSettings.shape.value === 'box') return { box: [cell, cell] };
    return toolSettings.shape.value === 'cube'
      ? { box: boundsOf(ball), ...(hollow && axisAlong(face)), ...hollow }
      : { ...ball, ...hollow };
  };
  /** A see-through outline cannot show a hollow, so a hollow shape shows its voxels too. */
  const previewOf = (tools: ToolContext, shape: Shape): Preview => ({
    outlines: [shape],
    edits: isHollow(tools) ? [{ tool: 'add', shape, ...tools.toolSettings.paint }] : [],
  });

  function drawGesture(tools: ToolContext, first: Aim): Gesture {
    const { toolSettings } = tools;
    const from = cellOf(first);
    let to = from;
    const shape = (): Shape =>
      toolSettings.shape.value === 'line'
        ? { line: [from, to], radius: toolSettings.radius.value + ROUNDING }
        : {
            box: enclose([
              from,
              add(to, scale(first.normal, (inward ? -1 : 1) * (toolSettings.height.value - 1))),
            ]),
            ...(isHollow(tools) && { hollow: true, ...axisAlong(first.normal) }),
          };
    return {
      move(aim, ray) {
        const aimed = aim && cellOf(aim);
        if (toolSettings.shape.value === 'line') to = aimed ?? to;
        // A wall is often seen edge on, where one pixel spans half the world, so the aimed cell is used and not the
        // plane.
        else if (aimed && first.normal[1] === 0) to = inLayerOf(from, first.normal, aimed);
        else to = cellOnFacePlane(first, from, ray, tools.size) ?? to;
      },
      preview: () => ({
        ...previewOf(tools, shape()),
        caption:
          toolSettings.shape.value === 'line'
            ? `${formatSpan(Math.round(distance(tools.voxels.grid, from, to)) + 1, tools.game.units)} long`
            : formatSize(sizeOfBox(boundsOf(shape())), tools.game.units),
      }),
      end: () => tools.make(editOf(tools, shape())),
    };
  }

  /** Hollow dabs would fill each other in, so a drag only positions one. */
  function positionGesture(tools: ToolContext, first: Aim): Gesture {
    let latest = first;
    const shape = (): Shape => dabAt(tools, cellOf(latest), faceAt(tools, latest));
    return {
      move: (aim) => (latest = aim ?? latest),
      preview: () => ({
        ...previewOf(tools, shape()),
        caption: formatSize(sizeOfBox(boundsOf(shape())), tools.game.units),
      }),
      end: () => tools.make(editOf(tools, shape())),
    };
  }

  /**
   * Drags a cylinder across a wall. Its lowest dab rests on the ground before the wall, and a drag that goes on down
   * squares that dab off, which leaves an arch with upright sides.
   */
  function wallGesture(tools: ToolContext, first: Aim): Gesture {
    const { grid } = tools.voxels;
    const [face, floor] = [first.normal, floorBefore(tools.voxels, first)];
    const start = restingCell(tools, first);
    const lowest = floor + tools.toolSettings.radius.value;
    const made = new Set<string>();
    let [last, reached] = [start, [start]];
    const make = (shape: Shape): void => {
      if (!made.has(JSON.stringify(shape))) tools.make(editOf(tools, shape));
      made.add(JSON.stringify(shape));
      reached = [...enclose([...reached, ...boundsOf(shape)])];
    };
    make(dabAt(tools, start, face));
    return {
      move(aim, ray) {
        // A wall that is seen edge on has no use as a plane, so the aimed cell is used while it is on the wall.
        const aimed = aim?.normal[1] === 0 ? inLayerOf(start, face, cellOf(aim)) : null;
        const cell = aimed ?? cellOnFacePlane(first, start, ray, tools.size);
        if (!cell) return;
        // No hand drags straight down, so a drag that is nearly upright is made so.
        const aside = Math.hypot(cell[0] - start[0], cell[2] - start[2]);
        const [x, , z] = aside <= 1 + Math.abs(cell[1] - start[1]) / 3 ? start : cell;
        const to: Vec3 = [x, Math.max(cell[1], lowest), z];
        const steps = Math.ceil(distance(grid, last, to));
        for (let step = 1; step <= steps; step++)
          make(dabAt(tools, between(grid, last, to, step / steps), face));
        last = to;
        const [low, high] = boundsOf(dabAt(tools, to, face));
        if (cell[1] <= floor && cell[1] < cellOf(first)[1]) make({ box: [low, [high[0], lowest, high[2]]] });
      },
      preview: () => ({
        outlines: [dabAt(tools, last, face)],
        caption: formatSize(sizeOfBox(enclose(reached)), tools.game.units),
      }),
    };
  }

  const isOnWall = (tools: ToolContext, aim: Aim): boolean =>
    tools.toolSettings.shape.value === 'cylinder' && !isHollow(tools) && faceAt(tools, aim)[1] === 0;

  /** The middle of a cylinder on a wall, which is lifted clear of the ground. */
  function restingCell(tools: ToolContext, aim: Aim): Vec3 {
    const [x, y, z] = cellOf(aim);
    return [x, Math.max(y, floorBefore(tools.voxels, aim) + tools.toolSettings.radius.value), z];
  }

  function dabGesture(tools: ToolContext, first: Aim): Gesture {
    const { toolSettings } = tools;
    const { grid } = tools.voxels;
    let [last, latest] = [cellOf(first), cellOf(first)];
    const face = faceAt(tools, first);
    const dab = (cell: Vec3): void => tools.make(editOf(tools, dabAt(tools, (last = cell), face)));
    const catchUp = (): void => {
      const [from, steps] = [
        last,
        Math.ceil(distance(grid, last, latest) / Math.max(1, toolSettings.radius.value)),
      ];
      if (
        toolSettings.shape.value === 'sphere' ||
        (toolSettings.shape.value === 'cube' && toolSettings.radius.value === 0)
      ) {
        if (steps > 0)
          tools.make(
            editOf(tools, { line: [from, (last = latest)], radius: toolSettings.radius.value + ROUNDING }),
          );
      } else for (let step = 1; step <= steps; step++) dab(between(grid, from, latest, step / steps));
    };
    dab(last);
    return {
      move(aim) {
        if (!aim) return;
        if (isJump(tools, latest, cellOf(aim))) {
          catchUp();
          dab(cellOf(aim));
        }
        latest = cellOf(aim);
        if (distance(grid, last, latest) >= Math.max(1, toolSettings.radius.value / 2)) catchUp();
      },
      preview: () => ({ outlines: [dabAt(tools, latest, face)] }),
      end: catchUp,
    };
  }

  const hover = (tools: ToolContext, aim: Aim): Preview =>
    previewOf(
      tools,
      dabAt(tools, isOnWall(tools, aim) ? restingCell(tools, aim) : cellOf(aim), faceAt(tools, aim)),
    );
  return {
    hover,
    press(tools, aim) {
      if (tools.toolSettings.isDrawn) return drawGesture(tools, aim);
      if (isHollow(tools)) return positionGesture(tools, aim);
      if (isOnWall(tools, aim)) return wallGesture(tools, aim);
      return isWater
        ? holdGesture(tools, aim, (at) => editOf(tools, dabAt(tools, at.air)), hover)
        : dabGesture(tools, aim);
    },
  };
}

export function rainBrush(): Behaviour {
  return { diameter: (radius) => 6 * radius + 7, ...showerBrush('rain', (radius) => 3 * (radius + 1)) };
}

/** In a real place one voxel can be a lake, so the bucket spreads a measured depth there, and does not fill its shape. */
export function bucket(): Behaviour {
  const [filling, spreading] = [shapeBrush('pour'), showerBrush('pour', (radius) => radius + ROUNDING)];
  const brushOf = ({ game }: ToolContext): Behaviour => (game.units.isReal ? spreading : filling);
  return {
    hover: (tools, aim) => brushOf(tools).hover?.(tools, aim) ?? {},
    press: (tools, aim, ray) => brushOf(tools).press?.(tools, aim, ray) as Gesture,
  };
}

function showerBrush(name: 'pour' | 'rain', radiusFor: (size: number) => number): Behaviour {
  const radiusOf = ({ toolSettings }: ToolContext): number => radiusFor(toolSettings.radius.value);
  const depthOf = ({ toolSettings, game: { units } }: ToolContext): number =>
    units.isReal ? showerDepth(toolSettings.doses[name].value, units) : RAIN_DEPTH;
  const hover = (tools: ToolContext, { air }: Aim): Preview => ({
    outlines: [{ sphere: air, radius: radiusOf(tools), flat: true }],
  });
  return {
    hover,
    press: (tools, aim) =>
      holdGesture(
        tools,
        aim,
        ({ air }) => ({ tool: 'rain', at: air, radius: radiusOf(tools), depth: depthOf(tools) }),
        hover,
      ),
  };
}

/** The depth nearest to some millimetres that a shower can have, in voxels. */
export function showerDepth(millimetres: number, { metresPerLayer }: Units): number {
  return clamp(Math.round((millimetres / 1000 / metresPerLayer) * ONE) / ONE, 1 / ONE, LIMITS.showerDepth);
}

/** Returns a gesture that sends a command at once, and repeats it at the pointer for as long as the button is held. */
function holdGesture(
  tools: ToolContext,
  first: Aim,
  commandAt: (aim: Aim) => Command,
  hover: NonNullable<Tool['hover']>,
): Gesture {
  let latest: Aim | null = first;
  const repeat = (): void => void (latest && tools.make(commandAt(latest)));
  repeat();
  return {
    move: (aim) => (latest = aim),
    preview: () => (latest ? { outlines: hover(tools, latest).outlines } : {}),
    repeat,
  };
}

/**
 * Returns the cell, in the layer of `from`, where a ray meets the plane of the face that a drag began on. This keeps a
 * dragged box flat on that face.
 */
export function cellOnFacePlane(
  { air, normal }: Pick<Aim, 'air' | 'normal'>,
  from: Vec3,
  ray: Ray,
  size: Vec3,
): Vec3 | null {
  const outward = new Vector3(...normal);
  const plane = new Plane().setFromNormalAndCoplanarPoint(
    outward,
    new Vector3(...air).addScalar(0.5).addScaledVector(outward, -0.5),
  );
  const point = ray.intersectPlane(plane, new Vector3())?.toArray();
  if (!point) return null;
  return inLayerOf(
    from,
    normal,
    point.map((value, axis) => clamp(Math.floor(value), 0, size[axis] - 1)),
  );
}

function inLayerOf(from: Vec3, normal: Vec3, cell: readonly number[]): Vec3 {
  const [x, y, z] = cell.map((value, axis) => (normal[axis] === 0 ? value : from[axis]));
  return [x, y, z];
}

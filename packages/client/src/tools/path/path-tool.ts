import { signal } from '@preact/signals';
import type { Command } from '@spillway/shared/edits/command';
import { type PathEdit, whyNoPath } from '@spillway/shared/edits/commands/path';
import { lengthOf } from '@spillway/shared/edits/shapes/route';
import { LIMITS } from '@spillway/shared/limits';
import { formatCount } from '@spillway/shared/refusal';
import type { Prediction } from '@spillway/shared/sync/replica/prediction';
import { clamp, type Vec3 } from '@spillway/shared/vector';
import { formatRise, formatSpan } from '../../text/sizes';
import { faceOf } from '../faces';
import type { Aim, Preview, ToolContext } from '../tool';
import { DEFAULT_SETTINGS, gradedPoints, type PathSettings, workOf } from './plan';

export interface PathContext extends Pick<
  ToolContext,
  'game' | 'toolSettings' | 'voxels' | 'size' | 'beginStroke'
> {
  readonly prediction: Prediction;
  withMirrorImages<Each extends Command>(command: Each): Each[];
  /** Does what `make` does, and resolves to whether anything was stored. */
  submit(command: Command): Promise<boolean>;
}

/** A click this many pixels from a point is a click on it. */
const GRIP_PIXELS = 10;

/** The Path tool's state: the points that have been clicked, and what is to be built along them. */
export class PathTool {
  readonly points = signal<readonly Vec3[]>([]);
  readonly form = signal<PathEdit['form']>('channel');
  private readonly settingsByForm = signal(DEFAULT_SETTINGS);

  constructor(private readonly tools: PathContext) {}

  get settings(): PathSettings {
    return this.settingsByForm.value[this.form.value];
  }

  adjust(changes: Partial<PathSettings>): void {
    this.settingsByForm.value = {
      ...this.settingsByForm.value,
      [this.form.value]: { ...this.settings, ...changes },
    };
  }

  /** Shows the path as it would be with one more point, or as it is if nothing is aimed at. */
  hover(aim: Aim | null): Preview {
    const clicked = aim ? this.pointsWith(aim) : this.points.value;
    if (clicked.length === 0 || !this.tools.game.view) return {};
    const edit = this.editAlong(clicked);
    // A post joins each clicked cell to the path. Other players see the first outline, so that is the latest point's.
    const outlines = clicked
      .map(([x, y, z], i) => {
        const [low, high] = [Math.min(y, edit.points[i][1]), Math.max(y, edit.points[i][1] + edit.height)];
        return { cylinder: [x, low, z] as const, radius: 0, height: high - low + 2 };
      })
      .reverse();
    if (clicked.length === 1)
      return { outlines, caption: aim && this.points.value.length === 0 ? undefined : 'Now the next point' };
    const objection = whyNoPath(this.tools.voxels.grid, edit.points);
    return objection
      ? { outlines, caption: objection }
      : { outlines, edits: [edit], caption: this.describe(edit) };
  }

  /** Adds a point. A second click on the last point builds the path, and a click on the first builds it as a ring. */
  add(aim: Aim): void {
    const [before, after] = [this.points.value, this.pointsWith(aim)];
    if (after === before) return this.finish();
    if (after.length > LIMITS.path.points)
      return this.tools.game.status.notify(
        `A path has at most ${LIMITS.path.points} points. Build it, and start another.`,
      );
    this.points.value = after;
    if (after.length > 1 && after.at(-1) === after[0]) this.finish();
  }

  takeBack(): void {
    this.points.value = this.points.value.slice(0, -1);
  }

  cancel(): void {
    this.points.value = [];
  }

  /** Builds the path. If that is refused, the points come back. */
  finish(): void {
    const clicked = this.points.value;
    if (clicked.length < 2) return;
    const none = (this.points.value = []);
    this.tools.beginStroke();
    void this.tools.submit(this.editAlong(clicked)).then((isStored) => {
      if (!isStored && this.points.value === none) this.points.value = clicked;
    });
  }

  /** The points after a click. It is the same array if the click is on the last point. */
  private pointsWith(aim: Aim): readonly Vec3[] {
    const { voxels, size, game } = this.tools;
    const points = this.points.value;
    // A point on a wall is in that wall, so that a pipe pierces it.
    const [x, y, z] =
      faceOf(voxels, aim)[1] === 0
        ? aim.voxel
        : aim.normal[1] === 0
          ? [aim.voxel[0], aim.voxel[1] + 1, aim.voxel[2]]
          : aim.air;
    const cell: Vec3 = [clamp(x, 0, size[0] - 1), y, clamp(z, 0, size[2] - 1)];
    const isAt = (point: Vec3): boolean =>
      Math.hypot(...point.map((value, axis) => value - cell[axis])) <=
      Math.max(1, GRIP_PIXELS * game.rig.pixelSize);
    if (points.length > 0 && isAt(points[points.length - 1])) return points;
    return [...points, points.length > 2 && isAt(points[0]) ? points[0] : cell];
  }

  private editAlong(clicked: readonly Vec3[]): PathEdit {
    const [form, { settings }] = [this.form.value, this];
    return {
      tool: 'path',
      form,
      points: gradedPoints(clicked, form, settings),
      width: settings.width,
      height: form === 'pipe' ? settings.width : settings.height,
      ...(settings.isCapped && { capped: 'start' }),
      ...this.tools.toolSettings.paint,
    };
  }

  private describe(edit: PathEdit): string {
    const { prediction, game } = this.tools;
    const { added, dug } = workOf(prediction.context, this.tools.withMirrorImages(edit));
    const fall = edit.points[0][1] - edit.points[edit.points.length - 1][1];
    const grade =
      fall === 0 ? '' : `, ${formatRise(Math.abs(fall), game.units)} ${fall > 0 ? 'down' : 'uphill'}`;
    return [
      `${formatSpan(Math.round(lengthOf(edit.points)), game.units)} long${grade}`,
      `adds ${formatCount(added)}, digs ${formatCount(dug)}`,
    ].join(' · ');
  }
}

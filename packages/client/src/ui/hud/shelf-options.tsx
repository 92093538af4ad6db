/** The shelf of stamps, each with a small picture. */
import { AIR } from '@spillway/shared/voxels/chunk';
import { cellIndex, flipAlong, type Model, turnAbout } from '@spillway/shared/voxels/model';
import { FlipVertical2, RotateCcw, Trash2 } from 'lucide-preact';
import type { JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { confirmed } from '../../state/questions';
import type { ToolController } from '../../tools/tool-controller';
import { IconButton } from '../widgets/controls';

const PICTURE_PIXELS = 96;

/** The faces that the picture shows: the way each looks, its brightness, and its corners. */
const FACES = [
  {
    normal: [0, 1, 0],
    light: 1.08,
    corners: [
      [0, 1, 0],
      [1, 1, 0],
      [1, 1, 1],
      [0, 1, 1],
    ],
  },
  {
    normal: [1, 0, 0],
    light: 0.7,
    corners: [
      [1, 0, 0],
      [1, 1, 0],
      [1, 1, 1],
      [1, 0, 1],
    ],
  },
  {
    normal: [0, 0, 1],
    light: 0.88,
    corners: [
      [0, 0, 1],
      [1, 0, 1],
      [1, 1, 1],
      [0, 1, 1],
    ],
  },
];

/** Draws a model in parallel projection, from the south-east. Nearer voxels are painted over further ones. */
function drawModel(
  context: CanvasRenderingContext2D,
  { size, cells, palette }: Model,
  footing: number,
): void {
  const project = (x: number, y: number, z: number): [number, number] => [
    0.9 * x - 0.5 * z,
    0.2 * x + 0.36 * z - y,
  ];
  const [left, right] = [project(0, 0, size[2])[0], project(size[0], 0, 0)[0]];
  const [top, bottom] = [-size[1], project(size[0], footing, size[2])[1]];
  const zoom = PICTURE_PIXELS / Math.max(right - left, bottom - top);
  context.resetTransform();
  context.clearRect(0, 0, PICTURE_PIXELS, PICTURE_PIXELS);
  context.translate(PICTURE_PIXELS / 2, PICTURE_PIXELS / 2);
  context.scale(zoom, zoom);
  context.translate(-(left + right) / 2, -(top + bottom) / 2);
  context.lineWidth = 0.5 / zoom;
  const cellAt = (x: number, y: number, z: number): number =>
    x < size[0] && y < size[1] && z < size[2] ? cells[cellIndex(size, x, y, z)] : AIR;
  cells.forEach((cell, i) => {
    const [x, y, z] = [Math.floor(i / size[1]) % size[0], i % size[1], Math.floor(i / size[1] / size[0])];
    if (cell === AIR || y < footing) return;
    for (const { normal, light, corners } of FACES) {
      if (cellAt(x + normal[0], y + normal[1], z + normal[2]) !== AIR) continue;
      const channels = [16, 8, 0].map((shift) => ((palette[cell - 1] >> shift) & 255) * light);
      context.fillStyle = context.strokeStyle = `rgb(${channels.join()})`;
      context.beginPath();
      for (const corner of corners) context.lineTo(...project(x + corner[0], y + corner[1], z + corner[2]));
      context.fill();
      context.stroke();
    }
  });
}

function Picture({ model, footing }: { model: Model; footing: number }): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    // This hint keeps the canvas off the GPU, which is slower at thousands of tiny polygons.
    const context = canvas.current?.getContext('2d', { willReadFrequently: true });
    if (context) drawModel(context, model, footing);
  }, [model]);
  return <canvas ref={canvas} width={PICTURE_PIXELS} height={PICTURE_PIXELS} aria-hidden />;
}

export function ShelfOptions({ tools: { shelf } }: { tools: ToolController }): JSX.Element {
  useEffect(() => {
    const refresh = (): void => shelf.refresh();
    refresh();
    addEventListener('focus', refresh);
    return () => removeEventListener('focus', refresh);
  }, []);
  const chosen = shelf.chosen.value;
  const remove = async (number: number): Promise<void> => {
    if (await confirmed(`Remove ${chosen.name}?`, 'What you have built with it stays.', 'Remove'))
      shelf.remove(number);
  };
  const { number } = chosen;
  return (
    <>
      <div class="row">
        <IconButton
          icon={RotateCcw}
          label="Turn"
          help="Turn (R)"
          onClick={() => shelf.transform(turnAbout(1))}
        />
        <IconButton
          icon={FlipVertical2}
          label="Flip"
          help="Flip (Y)"
          onClick={() => shelf.transform(flipAlong(0))}
        />
        {number !== undefined && (
          <IconButton icon={Trash2} label="Remove from the shelf" onClick={() => void remove(number)} />
        )}
      </div>
      <div class="row shelf" role="group" aria-label="Shelf">
        {shelf.stamps.value.map(({ name, model, footing }) => (
          <button
            key={name}
            class="icon"
            aria-label={name}
            title={name}
            aria-pressed={name === chosen.name}
            onClick={() => shelf.choose(name)}
          >
            <Picture {...{ model, footing }} />
          </button>
        ))}
      </div>
    </>
  );
}

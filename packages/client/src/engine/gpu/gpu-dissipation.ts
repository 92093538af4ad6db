import { SQUARE_WORDS, SQUARES_PER_TILE } from '../dissipation';
import type { Gpu, Resources } from './gpu';

/** Does what `measureDissipation` does, for the water that a `GpuWater` holds in these resources. */
export async function readDissipation(
  gpu: Gpu,
  water: Resources,
  listed: Int32Array<ArrayBuffer>,
): Promise<Float32Array> {
  const squareCount = listed.length * SQUARES_PER_TILE;
  const [tiles, squares] = [gpu.buffer(listed), gpu.buffer(squareCount * SQUARE_WORDS)];
  gpu.run(gpu.bind('dissipation', { ...water, tiles, squares }, squareCount));
  const reading = gpu.read(squares);
  tiles.destroy();
  squares.destroy();
  return new Float32Array(await reading);
}

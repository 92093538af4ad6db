import {
  DataTexture,
  LinearFilter,
  LinearMipmapLinearFilter,
  type PixelFormat,
  RepeatWrapping,
} from 'three/webgpu';

/** Creates a square texture that repeats, and is filtered with mipmaps. Its format is RGBA unless another is given. */
export function createTilingTexture(
  texels: Uint8Array | Uint8ClampedArray,
  size: number,
  format?: PixelFormat,
): DataTexture {
  return Object.assign(new DataTexture(new Uint8Array(texels.buffer), size, size, format), {
    wrapS: RepeatWrapping,
    wrapT: RepeatWrapping,
    magFilter: LinearFilter,
    minFilter: LinearMipmapLinearFilter,
    generateMipmaps: true,
    needsUpdate: true,
  });
}

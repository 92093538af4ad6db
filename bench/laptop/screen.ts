import type { DataTexture } from 'three/webgpu';

/** Stands in for WebGL. An upload is one copy, as it is on a page's thread, which hands the bytes to the GPU's process. */
export class Screen {
  uploadedBytes = 0;
  readonly gl = new Proxy({} as WebGL2RenderingContext, {
    get: (_, name) => (name === 'texSubImage2D' ? this.texSubImage2D : ignore),
  });
  private staging = new Uint8Array(0);
  private readonly versions = new WeakMap<DataTexture, number>();

  /** Uploads a texture if it has changed, as three.js does when it draws. */
  draw(texture: DataTexture): void {
    if (this.versions.get(texture) !== texture.version) this.upload(texture.image.data as Int32Array);
    this.versions.set(texture, texture.version);
  }

  private readonly texSubImage2D = (...args: unknown[]): void => this.upload(args.at(-1) as Float32Array);

  private upload({ buffer, byteOffset, byteLength }: ArrayBufferView): void {
    if (this.staging.length < byteLength) this.staging = new Uint8Array(byteLength);
    this.staging.set(new Uint8Array(buffer, byteOffset, byteLength));
    this.uploadedBytes += byteLength;
  }
}

function ignore(): null {
  return null;
}

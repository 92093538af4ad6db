import { ExternalTexture, FloatType, NearestFilter, RGBAFormat } from 'three/webgpu';
import { ROW_WORDS, TEXTURE_WIDTH } from '../surface';

/** A WebGL texture of floats that is written some rows at a time, which three.js's own cannot be. */
export class RowTexture {
  texture = new ExternalTexture();
  private source: WebGLTexture | null = null;
  private height = 0;

  constructor(private readonly gl: WebGL2RenderingContext) {
    this.resize(1);
  }

  /** Sets the height. If that changes, the texture starts empty. */
  resize(height: number): void {
    if (height === this.height) return;
    const { gl } = this;
    this.dispose();
    [this.source, this.height] = [gl.createTexture(), height];
    this.whileBound(() => {
      gl.texStorage2D(gl.TEXTURE_2D, 1, gl.RGBA32F, TEXTURE_WIDTH, height);
      for (const filter of [gl.TEXTURE_MIN_FILTER, gl.TEXTURE_MAG_FILTER])
        gl.texParameteri(gl.TEXTURE_2D, filter, gl.NEAREST);
    });
    this.texture = Object.assign(new ExternalTexture(this.source), {
      format: RGBAFormat,
      type: FloatType,
      minFilter: NearestFilter,
      magFilter: NearestFilter,
    });
  }

  /** Uploads rows, which `texels` holds one after another. Rows that are adjacent in the texture go in one call. */
  write(rows: Int32Array, texels: Float32Array): void {
    const { gl } = this;
    this.whileBound(() => {
      for (let first = 0, end = 1; first < rows.length; first = end++) {
        while (rows[end] === rows[end - 1] + 1) end++;
        const run = texels.subarray(first * ROW_WORDS, end * ROW_WORDS);
        gl.texSubImage2D(
          gl.TEXTURE_2D,
          0,
          0,
          rows[first],
          TEXTURE_WIDTH,
          end - first,
          gl.RGBA,
          gl.FLOAT,
          run,
        );
      }
    });
  }

  dispose(): void {
    this.texture.dispose();
    this.gl.deleteTexture(this.source);
  }

  /** three.js remembers the context's state, so all of it is put back. */
  private whileBound(work: () => void): void {
    const { gl } = this;
    const bound = gl.getParameter(gl.TEXTURE_BINDING_2D) as WebGLTexture | null;
    const switchedOn = [gl.UNPACK_FLIP_Y_WEBGL, gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL].filter(
      (name) => gl.getParameter(name) === true,
    );
    gl.bindTexture(gl.TEXTURE_2D, this.source);
    for (const name of switchedOn) gl.pixelStorei(name, false);
    work();
    for (const name of switchedOn) gl.pixelStorei(name, true);
    gl.bindTexture(gl.TEXTURE_2D, bound);
  }
}

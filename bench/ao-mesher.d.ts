declare module 'ndarray' {
  export interface NdArray {
    shape: number[];
  }
  export default function ndarray(data: Int32Array, shape: number[]): NdArray;
}

declare module 'ao-mesher' {
  import type { NdArray } from 'ndarray';

  export default function aoMesher(voxels: NdArray): Uint8Array | null;
}

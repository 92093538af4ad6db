declare module 'lerc' {
  const Lerc: {
    decode(
      data: ArrayBufferLike,
      options: { returnPixelInterleavedDims: boolean },
    ): { pixels: ArrayLike<number>[]; mask?: Uint8Array | null };
  };
  export default Lerc;
}

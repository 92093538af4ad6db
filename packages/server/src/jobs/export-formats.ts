import type { Simulation } from '@spillway/shared/world/world';

interface ExportFormat {
  mediaType: string;
  write(world: Simulation): Promise<Uint8Array>;
}

/** The export formats, by extension. A writer loads when it is used, so a server's main thread never holds one. */
export const EXPORT_FORMATS = {
  vox: {
    mediaType: 'application/octet-stream',
    write: async (world) => (await import('@spillway/shared/formats/vox/write')).writeVox(world),
  },
  glb: {
    mediaType: 'model/gltf-binary',
    write: async (world) => (await import('@spillway/shared/formats/gltf/glb')).writeGlb(world),
  },
  png: {
    mediaType: 'image/png',
    write: async (world) => (await import('@spillway/shared/formats/heightmap/write')).writeHeightmap(world),
  },
  spillway: {
    mediaType: 'application/octet-stream',
    write: async (world) =>
      (await import('@spillway/shared/formats/spillway/world-file')).writeWorldFile(world),
  },
} satisfies Record<string, ExportFormat>;

export type Extension = keyof typeof EXPORT_FORMATS;
export const EXTENSIONS = Object.keys(EXPORT_FORMATS) as Extension[];

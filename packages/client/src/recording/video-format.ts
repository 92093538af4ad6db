/** The container and the size of a recorded video. */
import { LIMITS } from '@spillway/shared/limits';

/**
 * In order of preference. MP4 with H.264 and AAC plays nearly everywhere. A bare `video/mp4` comes last, because a
 * browser that lacks those codecs fills it with others that few players read.
 */
const MIME_TYPES = {
  silent: ['video/mp4;codecs=avc1', 'video/webm;codecs=vp8', 'video/webm', 'video/mp4'],
  withSound: ['video/mp4;codecs=avc1,mp4a.40.2', 'video/webm;codecs=vp8,opus', 'video/webm', 'video/mp4'],
};

export function chooseMimeType(
  hasSound: boolean,
  isSupported: (type: string) => boolean,
): string | undefined {
  return MIME_TYPES[hasSound ? 'withSound' : 'silent'].find(isSupported);
}

export function extensionOf(mimeType: string): string {
  return mimeType.startsWith('video/mp4') ? 'mp4' : 'webm';
}

/** The size of the video of a window, given in device pixels. H.264 needs even sides. */
export function videoSizeFor(width: number, height: number): [width: number, height: number] {
  const [long, short] = LIMITS.video.size;
  const scale = Math.min(1, long / Math.max(width, height), short / Math.min(width, height));
  const evenSide = (side: number): number => Math.max(16, 2 * Math.round((scale * side) / 2));
  return [evenSide(width), evenSide(height)];
}

/** A name such as "Valley 2026-05-17 14.03.59", in local time. Videos sort by it, and Windows allows no colon. */
export function videoName(world: string, when: Date): string {
  const local = new Date(when.getTime() - 60_000 * when.getTimezoneOffset()).toISOString();
  return `${world} ${local.slice(0, 10)} ${local.slice(11, 19).replaceAll(':', '.')}`;
}

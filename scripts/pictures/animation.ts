import { execFileSync } from 'node:child_process';

/** Writes a video file as a looping WebP, which a README shows as a picture. It needs ffmpeg. */
export function writeAnimation(video: string, webp: string): void {
  const encoding = '-an -vf fps=15,scale=720:-2:flags=lanczos -c:v libwebp_anim -quality 55 -loop 0';
  execFileSync('ffmpeg', ['-loglevel', 'error', '-y', '-i', video, ...encoding.split(' '), webp]);
}

import { LIMITS } from '@spillway/shared/limits';
import { drawToCover } from '../render/cover';
import type { FrameSink } from '../render/stage';
import { chooseMimeType, extensionOf, videoName, videoSizeFor } from './video-format';

const FRAME_MS = 1000 / LIMITS.video.framesPerSecond;
/** A frame may be this early, so that the jitter of a 60 Hz display does not make it wait for the next refresh. */
const EARLY_MS = 6;
/** Moving water is hard to compress. This gives 12 Mbit/s at the largest size. */
const BITS_PER_PIXEL = 0.2;

/**
 * One video of the stage. Its frames go through a canvas of their own, which keeps its size and its last picture
 * whatever happens to the window, the resolution or the GPU.
 */
export class VideoRecording implements FrameSink {
  /** Resolves once the recording has ended. If the encoder fails part way, it resolves to what there is. */
  readonly file: Promise<File>;
  private readonly context: CanvasRenderingContext2D;
  private readonly recorder: MediaRecorder;
  /** This is null until the stage has given a first frame, so that no video begins blank. */
  private startedMs: number | null = null;
  private dueMs = 0;
  private cancel?: () => void;

  /** Throws an Error for the player to read if this browser cannot record. */
  static start(worldName: string, sound: MediaStream | null): VideoRecording {
    const canRecord = 'MediaRecorder' in globalThis && 'captureStream' in HTMLCanvasElement.prototype;
    const mimeType =
      canRecord && chooseMimeType(sound !== null, (type) => MediaRecorder.isTypeSupported(type));
    if (!mimeType) {
      for (const track of sound?.getTracks() ?? []) track.stop();
      throw new Error('This browser cannot record video. It can still save a picture.');
    }
    return new VideoRecording(
      `${videoName(worldName, new Date())}.${extensionOf(mimeType)}`,
      mimeType,
      sound,
    );
  }

  private constructor(name: string, mimeType: string, sound: MediaStream | null) {
    const [width, height] = videoSizeFor(innerWidth * devicePixelRatio, innerHeight * devicePixelRatio);
    const canvas = Object.assign(document.createElement('canvas'), { width, height });
    this.context = canvas.getContext('2d', { alpha: false }) as CanvasRenderingContext2D;
    const tracks = [...canvas.captureStream().getTracks(), ...(sound?.getTracks() ?? [])];
    this.recorder = new MediaRecorder(new MediaStream(tracks), {
      mimeType,
      videoBitsPerSecond: Math.max(1e6, BITS_PER_PIXEL * width * height * LIMITS.video.framesPerSecond),
    });
    const timer = setInterval(() => this.tick(), FRAME_MS);
    const parts: Blob[] = [];
    this.recorder.ondataavailable = ({ data }) => void parts.push(data);
    const ended = new Promise<unknown>(
      (resolve) => (this.recorder.onstop = this.cancel = () => resolve(null)),
    );
    this.file = ended.then(() => {
      clearInterval(timer);
      for (const track of tracks) track.stop();
      const file = new File(parts, name, { type: mimeType.split(';')[0] });
      if (file.size === 0) throw new Error('No video was saved, as the browser had encoded none of it.');
      return file;
    });
  }

  get secondsLeft(): number {
    const elapsedMs = this.startedMs === null ? 0 : performance.now() - this.startedMs;
    return Math.max(0, LIMITS.video.seconds - elapsedMs / 1000);
  }

  isDue(nowMs: number): boolean {
    return nowMs >= this.dueMs - EARLY_MS;
  }

  take(picture: HTMLCanvasElement, nowMs: number): void {
    if (this.startedMs === null) this.begin();
    drawToCover(this.context, picture);
    this.dueMs = Math.max(this.dueMs, nowMs - EARLY_MS) + FRAME_MS;
  }

  stop(): void {
    if (this.startedMs === null) this.cancel?.();
    else if (this.recorder.state !== 'inactive') this.recorder.stop();
  }

  /** An error here would count as a failure of the graphics, so it ends only the recording. */
  private begin(): void {
    this.startedMs = performance.now();
    try {
      this.recorder.start();
    } catch {
      this.cancel?.();
    }
  }

  /** Ends the video on time, and repeats its last frame while the stage draws none. */
  private tick(): void {
    if (this.secondsLeft === 0) return this.stop();
    if (this.startedMs !== null && performance.now() > this.dueMs + EARLY_MS)
      this.context.drawImage(this.context.canvas, 0, 0, 1, 1, 0, 0, 1, 1);
  }
}

import { signal } from '@preact/signals';
import type { CameraRig } from '../camera/camera-rig';
import { save } from '../files/save';
import type { Sound } from '../sound/sound';
import type { Status } from '../state/status';
import type { VideoRecording } from './video-recording';

interface RecorderDeps {
  readonly status: Status;
  readonly sound: Pick<Sound, 'capture'>;
  readonly rig: Pick<CameraRig, 'ignorePanels'>;
}

/** Starts, stops and saves the page's videos. The code that records them loads on first use. */
export class Recorder {
  readonly current = signal<VideoRecording | null>(null);

  constructor(private readonly game: RecorderDeps) {}

  /** Resolves once the recording has begun. Rejects with an Error for the player to read. */
  async start(): Promise<void> {
    const { VideoRecording } = await import('./video-recording').catch((cause: unknown) => {
      throw new Error('The recorder did not load. Check the connection, and reload the page.', { cause });
    });
    const { status, sound } = this.game;
    if (!this.current.value) void this.saveWhenDone(VideoRecording.start(status.name, sound.capture()));
  }

  stop(): void {
    this.current.value?.stop();
  }

  private async saveWhenDone(recording: VideoRecording): Promise<void> {
    const { status, rig } = this.game;
    const listening = new AbortController();
    // A hidden tab draws nothing, so the rest of its video would be one still picture.
    document.addEventListener('visibilitychange', () => recording.stop(), listening);
    addEventListener('beforeunload', (event) => event.preventDefault(), listening);
    this.current.value = recording;
    rig.ignorePanels(true);
    try {
      const file = await recording.file;
      save(file, file.name);
      status.notify('The video is in your downloads.');
    } catch (error) {
      status.notify((error as Error).message);
    }
    listening.abort();
    this.current.value = null;
    rig.ignorePanels(false);
  }
}

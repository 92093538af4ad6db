import type { JSX } from 'preact';
import { usePolled } from '../ui/widgets/controls';
import type { VideoRecording } from './video-recording';

export function RecordingChip({ recording }: { recording: VideoRecording }): JSX.Element {
  const read = (): number => Math.ceil(recording.secondsLeft);
  const secondsLeft = usePolled(read, 200) ?? read();
  return (
    <p class="toast mode recording">
      Recording
      <span role="timer" aria-live="off">
        {secondsLeft} s left
      </span>
      <button class="plain" title="Stop, and save the video" onClick={() => recording.stop()}>
        Stop
      </button>
    </p>
  );
}

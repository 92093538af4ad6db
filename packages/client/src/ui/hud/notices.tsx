import type { ComponentChildren, JSX } from 'preact';
import type { Status } from '../../state/status';
import { count } from '../../text/wording';

/**
 * Shows the loading progress, the state of the connection, short messages, the credit for the world's heights, and
 * the limits of this computer's graphics.
 */
export function Notices({ status, children }: { status: Status; children: ComponentChildren }): JSX.Element {
  const { connection, loading, notice, task, watching, graphics } = status;
  const waiting = status.waitingEdits.value;
  const credit = status.spec.value?.credit;
  const water = graphics.value?.mode.water;
  const graphicsNotes = [
    water === 'worker' && 'No WebGPU here: water on the CPU',
    water === 'server' && 'The server sends this page the water',
    graphics.value?.software && 'No GPU here: drawn in software',
    watching.value && water !== 'server' && 'This computer cannot keep up, so the server sends it the water',
  ];
  return (
    <>
      <div class="notices" role="status">
        {connection.value === 'reconnecting' && (
          <p class="toast">
            Reconnecting… {status.hindrance.value ?? 'The connection to the server has dropped.'}
            {waiting > 0 && ` ${count(waiting, 'edit')} to send, so keep this page open.`}
          </p>
        )}
        {children}
        {loading.value !== null && (
          <label class="toast">
            Loading the world <progress value={loading.value} />
          </label>
        )}
        {task.value && (
          <label class="toast">
            {task.value.text} <progress value={task.value.fraction} />
          </label>
        )}
        {status.fallback.value && (
          <p class="toast mode">
            {status.fallback.value}
            <button class="plain" onClick={() => (status.fallback.value = null)}>
              OK
            </button>
          </p>
        )}
        {notice.value && <p class="toast">{notice.value}</p>}
      </div>
      <ul class="graphics-notes">
        {credit && (
          <li class="credit" title={credit}>
            Heights: <bdi>{credit}</bdi>
          </li>
        )}
        {graphicsNotes.map((text) => text && <li key={text}>{text}</li>)}
      </ul>
    </>
  );
}

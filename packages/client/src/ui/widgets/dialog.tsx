import type { ComponentChildren, JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { question } from '../../state/questions';

const DOUBLE_TAP_MS = 300;

interface Props {
  label: string;
  class?: string;
  onClose: () => void;
  children: ComponentChildren;
}

/** A dialog that is modal for as long as it is rendered. Afterwards the keyboard focus goes back to where it was. */
export function Dialog({ label, class: kind = 'card', onClose, children }: Props): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const before = document.activeElement;
    dialog.current?.showModal();
    return () => queueMicrotask(() => before instanceof HTMLElement && before.focus());
  }, []);
  const guard = useDoubleClickGuard();
  return (
    <dialog ref={dialog} class={`panel ${kind}`} aria-label={label} onClose={onClose} {...guard}>
      {children}
    </dialog>
  );
}

/** The second half of the double click or double tap that opened a dialog must not press what has appeared under it. */
function useDoubleClickGuard(): JSX.DOMAttributes<HTMLDialogElement> {
  const state = useRef({ openedAtMs: performance.now(), isEarlyTap: false, wasClicked: false }).current;
  return {
    // Not every browser counts taps in `detail`.
    onPointerDownCapture({ pointerType, timeStamp }) {
      state.isEarlyTap = pointerType === 'touch' && timeStamp - state.openedAtMs < DOUBLE_TAP_MS;
    },
    onClickCapture(event) {
      state.wasClicked ||= event.detail <= 1 && !state.isEarlyTap;
      state.isEarlyTap = false;
      if (state.wasClicked) return;
      event.preventDefault();
      event.stopPropagation();
    },
  };
}

export function QuestionDialog(): JSX.Element | null {
  const input = useRef<HTMLInputElement>(null);
  const asked = question.value;
  if (!asked) return null;
  const { title, text, action, cancel = 'Cancel', isDestructive, field } = asked;
  const submit = (event: Event): void => {
    event.preventDefault();
    asked.answer(input.current?.value ?? '');
  };
  return (
    <Dialog key={asked} label={title} onClose={() => asked.answer(null)}>
      <form class="spaced" onSubmit={submit}>
        <h2>{title}</h2>
        {text && <p>{text}</p>}
        {field && (
          <label class="field">
            {field.label}
            <input
              ref={input}
              type={field.isSecret ? 'password' : 'text'}
              required
              defaultValue={field.initial}
              maxLength={field.maxLength}
              onFocus={(event) => event.currentTarget.select()}
            />
          </label>
        )}
        <div class="row even">
          <button type="button" class="plain" onClick={() => asked.answer(null)}>
            {cancel}
          </button>
          <button class={isDestructive ? 'primary destructive' : 'primary'}>{action}</button>
        </div>
      </form>
    </Dialog>
  );
}

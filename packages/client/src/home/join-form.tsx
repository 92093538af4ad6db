import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import { openWorld } from '../session/address';
import { api } from '../session/requests';
import { useAsyncAction } from '../ui/widgets/async-action';

async function join(typed: string): Promise<void> {
  if (/^https?:\/\/[^#\s]+#\S+$/i.test(typed)) return location.assign(typed);
  // A link without a scheme is assumed to point to this server.
  const secret = /#(\S+)$/.exec(typed)?.[1];
  if (!secret && typed.includes('/'))
    throw new Error('That link has no world in it. A whole one has a # and some letters at its end.');
  openWorld(secret ?? (await api.redeem(typed)).secret);
}

export function JoinForm(): JSX.Element {
  const asyncAction = useAsyncAction();
  const field = useRef<HTMLInputElement>(null);
  const submit = (event: Event): void => {
    event.preventDefault();
    asyncAction.run(() => join(field.current?.value.trim() ?? ''));
  };
  return (
    <form class="panel join" onSubmit={submit}>
      <label for="code">Join with a code or a link</label>
      <div class="row">
        <input
          ref={field}
          id="code"
          type="text"
          required
          placeholder="XXXX-XXXX"
          autocomplete="off"
          autocapitalize="characters"
          autocorrect="off"
          spellcheck={false}
          enterKeyHint="go"
        />
        <button class="primary">Join</button>
      </div>
      {asyncAction.problem}
    </form>
  );
}

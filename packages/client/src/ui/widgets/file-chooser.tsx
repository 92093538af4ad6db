import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import { bundle } from '../../files/bundle';

/** Lets any button open the browser's file dialog. Several files arrive as one archive. `input` must be rendered for `open` to work. */
export function useFileChooser(onFile: (file: File | null) => void): {
  open: () => void;
  input: JSX.Element;
} {
  const field = useRef<HTMLInputElement>(null);
  const take = (input: HTMLInputElement): void => {
    onFile(bundle(input.files));
    // Without this, choosing the same file twice in a row would fire no event.
    input.value = '';
  };
  return {
    open: () => field.current?.click(),
    input: <input ref={field} type="file" multiple hidden onChange={(event) => take(event.currentTarget)} />,
  };
}

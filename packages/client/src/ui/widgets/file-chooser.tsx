import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';

/** The browser's file dialog, behind a button of any look. `input` has to be on the page for `open` to work. */
export function useFileChooser(onFile: (file: File | null) => void): {
  open: () => void;
  input: JSX.Element;
} {
  const field = useRef<HTMLInputElement>(null);
  const take = (input: HTMLInputElement): void => {
    onFile(input.files?.item(0) ?? null);
    // Or the same file could not be chosen twice in a row.
    input.value = '';
  };
  return {
    open: () => field.current?.click(),
    input: <input ref={field} type="file" hidden onChange={(event) => take(event.currentTarget)} />,
  };
}

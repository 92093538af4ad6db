import { useSignal } from '@preact/signals';
import { tileInName } from '@spillway/shared/formats/heightmap/web-tile';
import type { JSX } from 'preact';

interface Props {
  tile: string | undefined;
  /** Called with Z/X/Y, or with undefined when the field is emptied. */
  onChoose: (tile: string | undefined) => void;
}

/** Asks which tile of a web map a PNG is. A browser saves one as 803.png, which says neither its size nor its place. */
export function TileField({ tile, onChoose }: Props): JSX.Element {
  const isWrong = useSignal(false);
  const choose = (text: string): void => {
    const chosen = tileInName(text.replace(/\?.*/, ''))?.join('/');
    isWrong.value = text !== '' && !chosen;
    if (!isWrong.value && chosen !== tile) onChoose(chosen);
  };
  return (
    <>
      <label class="field">
        The tile’s address, for its true size and place
        <input
          type="text"
          placeholder="…/11/385/803.png"
          maxLength={2048}
          spellcheck={false}
          defaultValue={tile}
          onChange={(event) => choose(event.currentTarget.value.trim())}
        />
      </label>
      {isWrong.value && (
        <p role="alert" class="error">
          A tile’s address ends in its zoom, x and y, such as 11/385/803.
        </p>
      )}
    </>
  );
}

import { computed, signal } from '@preact/signals';
import { storedSignal } from '../../storage/local-storage';

export const QUALITY_LABELS = { auto: 'Automatic', high: 'High', medium: 'Medium', low: 'Low' };

export type QualityName = keyof typeof QUALITY_LABELS;

/** The quality that the player wants. A `?quality=` in the link holds until they choose one, and is not remembered. */
export class QualityChoice {
  private readonly stored = storedSignal<string>('quality', 'auto');
  private readonly linked = signal(new URLSearchParams(location.search).get('quality'));
  readonly name = computed(() => [this.linked.value, this.stored.value].find(isQualityName) ?? 'auto');

  choose(name: QualityName): void {
    this.stored.value = name;
    this.linked.value = null;
  }

  /** Whether the choice means plain shaders, as Automatic does in a browser that draws in software. */
  isPlain(software: boolean): boolean {
    return this.name.value === 'low' || (software && this.name.value === 'auto');
  }
}

function isQualityName(text: string | null): text is QualityName {
  return text !== null && Object.hasOwn(QUALITY_LABELS, text);
}

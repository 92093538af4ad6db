/** Modal questions to the user. `QuestionDialog` shows the current one. */
import { signal } from '@preact/signals';

export interface Question {
  title: string;
  text?: string;
  /** The text of the button that confirms. */
  action: string;
  /** The text of the button that declines. The default is "Cancel". */
  cancel?: string;
  isDestructive?: boolean;
  field?: { label: string; initial?: string; maxLength?: number; isSecret?: boolean };
}

export const question = signal<(Question & { answer(text: string | null): void }) | null>(null);

/** Shows a question. Resolves to the typed text (empty if there is no field), or to null if the user declines. */
export function ask(asked: Question): Promise<string | null> {
  question.peek()?.answer(null);
  return new Promise((resolve) => {
    const answer = (text: string | null): void => {
      if (question.peek()?.answer === answer) question.value = null;
      resolve(text);
    };
    question.value = { ...asked, answer };
  });
}

export async function confirmed(title: string, text: string, action: string): Promise<boolean> {
  return (await ask({ title, text, action, isDestructive: true })) !== null;
}

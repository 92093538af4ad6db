/** What the page stops to ask. `QuestionDialog` shows it. */
import { signal } from '@preact/signals';

export interface Question {
  title: string;
  text?: string;
  /** On the button that says yes. */
  action: string;
  /** On the button that says no, if not "Cancel". */
  cancel?: string;
  isDestructive?: boolean;
  field?: { label: string; initial?: string; maxLength?: number; isSecret?: boolean };
}

export const question = signal<(Question & { answer(text: string | null): void }) | null>(null);

/** Resolves to what was typed, or to null for no. */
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

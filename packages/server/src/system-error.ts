import { getSystemErrorMap } from 'node:util';

/** The cause of a failed system call in the system's own words, such as "permission denied". */
export function describeSystemError(error: unknown): string {
  const { errno, message } = error as NodeJS.ErrnoException;
  return getSystemErrorMap().get(errno ?? 0)?.[1] ?? message;
}

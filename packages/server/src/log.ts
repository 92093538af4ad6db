import { CONTROL_CHARACTERS } from '@spillway/shared/names';
import { pino } from 'pino';

export const LOG_LEVELS = ['debug', 'info', 'warn', 'error', 'silent'] as const;
export type LogLevel = (typeof LOG_LEVELS)[number];

/** If nobody reads the log, lines beyond this backlog are dropped, so that they neither fill memory nor stall a room. */
const BACKLOG_BYTES = 1024 * 1024;

let structured = false;

/** The log, which writes JSON lines to standard error. */
export const log = pino(
  {
    level: 'warn',
    base: { pid: process.pid },
    timestamp: pino.stdTimeFunctions.isoTime,
    formatters: { level: (level) => ({ level }) },
    // Only the stack is logged, as the other fields of a driver's error can hold the values of a query.
    serializers: { err: (error) => (error instanceof Error ? error.stack : String(error)) },
  },
  {
    write(line) {
      if (process.stderr.writableLength < BACKLOG_BYTES) process.stderr.write(withoutSecrets(line));
    },
  },
);

/** Sets the log's level and marks this process as a service, so that `warn` writes JSON too. */
export function startLog(level: LogLevel): void {
  log.level = level;
  structured = true;
}

/** The id of the world that a line is about, and those of all the worlds that it affects. An id gives no access. */
interface Subject {
  world?: string;
  worlds?: string[];
}

/** Writes one line to standard error. A cause may hold users' text, so control characters are escaped. */
export function warn(message: string, cause?: unknown, { world, worlds }: Subject = {}): void {
  if (structured) return log.warn({ world, worlds, err: cause }, message);
  const reason = cause instanceof Error ? `: ${cause.message}` : '';
  const subject =
    (world ? ` (world ${world})` : '') + (worlds?.length ? ` (affects ${worlds.join(', ')})` : '');
  console.error(printable(withoutSecrets(`spillway: ${message}${reason}${subject}`)));
}

/** Masks secrets. Nothing logs one on purpose, but a library's message may quote a share link or a database's URL. */
function withoutSecrets(text: string): string {
  return text.replace(/#[0-9a-f]{32}/g, '#…').replace(/(:\/\/[^\s"\\/:@]*):[^\s"\\/]*@/g, '$1:…@');
}

/** Escapes the characters that would break a terminal's line, or reverse the rest of it. */
export function printable(text: string): string {
  return text.replace(CONTROL_CHARACTERS, (character) => {
    const code = character.charCodeAt(0).toString(16).padStart(2, '0');
    return code.length > 2 ? `\\u${code}` : `\\x${code}`;
  });
}

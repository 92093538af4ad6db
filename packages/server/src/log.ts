import { CONTROL_CHARACTERS } from '@spillway/shared/names';
import { pino } from 'pino';

export const LOG_LEVELS = ['debug', 'info', 'warn', 'error', 'silent'] as const;
export type LogLevel = (typeof LOG_LEVELS)[number];

/** Where nobody reads the log, lines past this are dropped, so that they neither pile up nor stall a room. */
const BACKLOG_BYTES = 1024 * 1024;

let structured = false;

/** JSON lines on standard error. */
export const log = pino(
  {
    level: 'warn',
    base: { pid: process.pid },
    timestamp: pino.stdTimeFunctions.isoTime,
    formatters: { level: (level) => ({ level }) },
    // A driver's error has other fields, which can hold the values of a query.
    serializers: { err: (error) => (error instanceof Error ? error.stack : String(error)) },
  },
  {
    write(line) {
      if (process.stderr.writableLength < BACKLOG_BYTES) process.stderr.write(withoutSecrets(line));
    },
  },
);

/** From here on this process is a service, and `warn` writes JSON too. */
export function startLog(level: LogLevel): void {
  log.level = level;
  structured = true;
}

/** One line on standard error. The causes may hold users' text, so control characters are escaped. */
export function warn(message: string, cause?: unknown): void {
  if (structured) return log.warn({ err: cause }, message);
  const reason = cause instanceof Error ? `: ${cause.message}` : '';
  console.error(printable(withoutSecrets(`spillway: ${message}${reason}`)));
}

/** Nothing logs a secret on purpose. This is for a library's message that quotes a link or a database's URL. */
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

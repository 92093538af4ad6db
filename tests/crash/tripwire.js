/**
 * The crash test loads this into the real server. It prints the progress of each save, and can send SIGKILL itself, to
 * hit moments too short to aim at from outside: TRIPWIRE is `save N`, after the Nth statement of the first save,
 * or `append N`, when the Nth log entry is committed and not yet acknowledged.
 */
import { writeSync } from 'node:fs';
import { DatabaseSync } from '@photostructure/sqlite';

const [target, count] = (process.env.TRIPWIRE ?? '').split(' ');
let left = Number(count);
let writing = null;

const mark = (text) => writeSync(1, `<${text}>\n`);
const trip = () => --left === 0 && process.kill(process.pid, 'SIGKILL');

function watched(sql, execute) {
  if (sql.startsWith('insert into "log"')) writing = 'append';
  if (sql.startsWith('insert into "snapshots"')) {
    writing = 'save';
    mark('saving');
  }
  if (writing === 'save' && sql === 'commit') mark('committing');
  const result = execute();
  if (sql === 'commit') {
    if (writing === 'save') mark('saved');
    if (writing === 'append' && target === 'append') trip();
    writing = null;
  }
  if (writing === 'save' && target === 'save') trip();
  return result;
}

// The driver's methods are read-only, so new connections get a prototype that overrides one.
DatabaseSync.prototype = {
  __proto__: DatabaseSync.prototype,
  prepare(sql) {
    const statement = super.prepare(sql);
    for (const method of ['run', 'all']) {
      const execute = statement[method].bind(statement);
      const value = (...values) => watched(sql, () => execute(...values));
      Object.defineProperty(statement, method, { value });
    }
    return statement;
  },
};

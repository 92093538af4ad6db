import { Refusal } from '@spillway/shared/refusal';
import { describeSystemError } from '../../system-error';

export class DiskFull extends Refusal {
  constructor(cause: unknown) {
    super("The server's disk is full, so nothing more can be stored. Tell its host.", { cause });
  }
}

/** The database can be read, but a write has failed for another reason than a full disk. */
export class CannotWrite extends Error {
  constructor(cause: unknown) {
    super(describeSystemError(cause), { cause });
  }
}

export class MissingWorld extends Refusal {
  constructor() {
    super('This world has been deleted.');
  }
}

/** Part of a stored world is damaged or missing. `Store.overwrite` repairs it from a checkpoint or a backup. */
export class DamagedWorld extends Refusal {
  constructor(what: string) {
    super(
      `This world cannot be opened, because ${what}. Nothing has been overwritten. Its owner can restore a ` +
        'checkpoint, and its host can run "spillway checkpoints" or "spillway restore".',
    );
  }
}

/** The commit failed in a way that leaves open whether it happened. */
export class UnknownOutcome extends Error {
  constructor(cause: unknown) {
    super(`The database did not confirm a write: ${describeSystemError(cause)}`, { cause });
  }
}

/** The refusal for a folder or a database that cannot be used at all. */
export function cannotKeepWorlds(location: string, cause: unknown): Refusal {
  // A host with two addresses fails with one error for each.
  const reason = describeSystemError(cause instanceof AggregateError ? cause.errors[0] : cause);
  return new Refusal(`Cannot keep worlds in ${location}: ${reason.replace(/\.$/, '')}.`, { cause });
}

export function codeOf(error: unknown): string {
  return error instanceof Error && 'code' in error ? String(error.code) : '';
}

export function translateError(cause: unknown, wasCommitting: boolean): unknown {
  const code = codeOf(cause);
  if (code === 'SQLITE_FULL' || code === '53100') return new DiskFull(cause);
  if (wasCommitting) return new UnknownOutcome(cause);
  if (code.startsWith('SQLITE_CORRUPT') || code === 'XX001') {
    return new Refusal(
      'The database is damaged. Its host can run "spillway restore" with a backup and an empty database.',
      { cause },
    );
  }
  return cause;
}

import { type Command, isHistoryCommand } from '../../edits/command';
import { LIMITS } from '../../limits';
import { Refusal } from '../../refusal';
import { packCommand } from '../protocol/packed';
import { type ClientMessage, ToServer } from '../protocol/protocol';

interface Pending {
  counter: number;
  stroke: number;
  command: Command;
  resolve(): void;
  reject(error: Error): void;
}

type Phase =
  | { kind: 'offline' }
  /** `sentCounter` is the last edit that was sent on this connection. */
  | { kind: 'online'; send(message: ClientMessage): void; sentCounter: number }
  /** The connection has closed for good, and every edit is rejected with this error. */
  | { kind: 'abandoned'; error: Error };

const LEFT_OUT = 'The world was restored meanwhile, so your last edits were left out.';

/** A player's edits that the server has not yet answered. They outlive a connection, and are sent again. */
export class Outbox {
  /** Called when an edit enters or leaves the outbox. */
  onChange?: (command: Command) => void;
  /** Asks whether to send the edits that waited while the world was restored. If this is not set, they are refused. */
  askToResend?: (count: number) => Promise<boolean>;
  private phase: Phase = { kind: 'offline' };
  /** Whether `askToResend` is waiting for its answer. The question stays open while connections come and go. */
  private isAsking = false;
  private readonly pending: Pending[] = [];
  private counter = 0;
  /** What the server has been seen to hold: the era of its world, and the last edit from this outbox. */
  private known = { era: -1, counter: 0 };

  get commands(): Command[] {
    return this.pending.map(({ command }) => command);
  }

  /**
   * Resolves once the edit is stored and in the replica. Edits that share a stroke are undone together. An edit
   * with none is a stroke of its own. It gets a negative number, which cannot collide with a caller's.
   */
  add(command: Command, stroke = -1 - this.counter): Promise<void> {
    return new Promise((resolve, reject) => {
      if (this.phase.kind === 'abandoned') throw this.phase.error;
      this.pending.push({ counter: ++this.counter, stroke, command, resolve, reject });
      this.onChange?.(command);
      this.flush();
    });
  }

  /** Sends the waiting edits, unless the world was restored to a time before they were made. */
  connect(send: (message: ClientMessage) => void, era: number, counter: number): void {
    if (this.phase.kind === 'abandoned') return;
    const { known } = this;
    if (known.era >= 0 && (era !== known.era || counter < known.counter)) void this.reviewOutdated();
    this.known = { era, counter };
    this.phase = { kind: 'online', send, sentCounter: 0 };
    this.flush();
  }

  disconnect(): void {
    if (this.phase.kind === 'online') this.phase = { kind: 'offline' };
  }

  /** Confirms an edit and all before it, as the server applies a sender's edits in order. */
  confirm(counter: number): void {
    this.known.counter = Math.max(this.known.counter, counter);
    this.settle((edit) => edit.counter <= counter);
  }

  refuse(counter: number, reason: string): void {
    this.settle((edit) => edit.counter === counter, new Refusal(reason));
  }

  /** Rejects the edits that wait, and any that come later. */
  abandon(error: Error): void {
    this.phase = { kind: 'abandoned', error };
    this.settle(() => true, error);
  }

  /**
   * Asks what to do with the edits from before a restore. Nothing is sent meanwhile, as edits must arrive in order.
   * The player still sees the waiting edits.
   */
  private async reviewOutdated(): Promise<void> {
    if (this.isAsking) return;
    this.isAsking = true;
    const lastCounter = this.counter;
    // The history was restored too, so an undo would take away some other stroke.
    this.settle(({ command }) => isHistoryCommand(command), new Refusal(LEFT_OUT));
    const resend = this.pending.length > 0 && (await this.askToResend?.(this.pending.length));
    this.isAsking = false;
    this.settle(({ counter }) => !resend && counter <= lastCounter, new Refusal(LEFT_OUT));
  }

  private settle(matches: (edit: Pending) => boolean, error?: Error): void {
    for (const edit of this.pending.filter(matches)) {
      this.pending.splice(this.pending.indexOf(edit), 1);
      this.onChange?.(edit.command);
      if (error) edit.reject(error);
      else edit.resolve();
    }
    this.flush();
  }

  private flush(): void {
    if (this.isAsking) return;
    for (const { counter, stroke, command } of this.pending.slice(0, LIMITS.waitingEdits / 2)) {
      const { phase } = this;
      if (phase.kind !== 'online' || counter <= phase.sentCounter) continue;
      phase.sentCounter = counter;
      phase.send([ToServer.Edit, counter, stroke, packCommand(command)]);
    }
  }
}

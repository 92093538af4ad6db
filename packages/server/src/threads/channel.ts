import type { MessagePort } from 'node:worker_threads';
import { Refusal } from '@spillway/shared/refusal';
import { LostWorld } from '@spillway/shared/sync/log/journal';

/** A smaller array is copied faster than it is transferred. */
const MIN_TRANSFER_BYTES = 16 * 1024;

/** A cloned error loses its class, so the two classes that callers tell apart travel by name. */
const ERROR_CLASSES: Partial<Record<string, new (message: string) => Error>> = { Refusal, LostWorld };

export type ClonedError = Pick<Error, 'name' | 'message' | 'stack'>;

type Message =
  | { kind: 'call'; name: string; input: unknown[]; id?: number }
  | { kind: 'result'; id: number; result: unknown }
  | { kind: 'error'; id: number; error: ClonedError };

type Methods<Calls> = Record<keyof Calls, (...input: never[]) => unknown>;

/** The channel was closed before the answer came. The call may or may not have had its effect. */
export class ChannelClosed extends LostWorld {
  constructor() {
    super("The world's thread has ended.");
  }
}

export function cloneError(error: unknown): ClonedError {
  const { name, message, stack } = error instanceof Error ? error : new Error(String(error));
  return { name, message, stack };
}

export function reviveError({ name, message, stack }: ClonedError): Error {
  return Object.assign(new (ERROR_CLASSES[name] ?? Error)(message), { stack });
}

/**
 * Calls methods at the other end of a port, and answers its calls. Calls start in the order in which they were made.
 * A typed array that is itself an argument or a result may be transferred, so its sender must not use it again.
 */
export class Channel<Remote extends Methods<Remote>> {
  private readonly pending = new Map<
    number,
    { resolve: (result: unknown) => void; reject: (error: Error) => void }
  >();
  private calls = 0;
  private isClosed = false;

  constructor(
    private readonly port: MessagePort,
    private readonly local: object,
  ) {
    port.on('message', (message: Message) => this.receive(message));
  }

  call<Name extends keyof Remote & string>(
    name: Name,
    ...input: Parameters<Remote[Name]>
  ): Promise<Awaited<ReturnType<Remote[Name]>>> {
    return new Promise((resolve, reject) => {
      if (this.isClosed) throw new ChannelClosed();
      const id = this.calls++;
      this.post({ kind: 'call', name, input, id }, input);
      this.pending.set(id, { resolve: resolve as (result: unknown) => void, reject });
    });
  }

  /** Makes a call that gets no answer. The method must not throw. */
  notify<Name extends keyof Remote & string>(name: Name, ...input: Parameters<Remote[Name]>): void {
    this.post({ kind: 'call', name, input }, input);
  }

  /** Closes the port, and rejects this end's calls. What has been posted is still delivered. */
  close(): void {
    if (this.isClosed) return;
    this.isClosed = true;
    this.port.close();
    for (const { reject } of this.pending.values()) reject(new ChannelClosed());
    this.pending.clear();
  }

  private post(message: Message, values: unknown[] = []): void {
    if (!this.isClosed) this.port.postMessage(message, values.flatMap(transferableOf));
  }

  private receive(message: Message): void {
    if (this.isClosed) return;
    if (message.kind === 'call') {
      const { name, input, id } = message;
      const run = (): unknown =>
        (this.local as Record<string, (...input: unknown[]) => unknown>)[name](...input);
      return void (id === undefined ? run() : this.answer(id, run));
    }
    const caller = this.pending.get(message.id);
    this.pending.delete(message.id);
    if (message.kind === 'result') caller?.resolve(message.result);
    else caller?.reject(reviveError(message.error));
  }

  private async answer(id: number, run: () => unknown): Promise<void> {
    try {
      const result = await run();
      this.post({ kind: 'result', id, result }, [result]);
    } catch (error) {
      this.post({ kind: 'error', id, error: cloneError(error) });
    }
  }
}

/** Only an array that has its buffer to itself is transferred, as others may still use the rest. */
function transferableOf(value: unknown): ArrayBuffer[] {
  if (!ArrayBuffer.isView(value) || value.byteLength < MIN_TRANSFER_BYTES) return [];
  return value.byteLength === value.buffer.byteLength ? [value.buffer as ArrayBuffer] : [];
}

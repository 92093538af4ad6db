/**
 * Colyseus's Redis presence and driver, changed to survive a Redis outage. In the originals every join waits for a
 * write to Redis, and many unawaited calls reject during an outage. Nothing in Redis is needed later, as the database
 * says who holds a world. So these ignore a call that fails.
 */
import { once } from 'node:events';
import { isIP } from 'node:net';
import type { IRoomCache } from '@colyseus/core';
import { RedisDriver } from '@colyseus/redis-driver';
import { RedisPresence } from '@colyseus/redis-presence';
import { Refusal } from '@spillway/shared/refusal';
import { log, warn } from '../log';
import { describeSystemError } from '../system-error';

type Options = Exclude<
  ConstructorParameters<typeof RedisPresence>[0],
  number | string | unknown[] | undefined
>;
type Connection = RedisPresence['pub'];

const CONNECT_MS = 5000;
const ignore = (): undefined => undefined;

class Presence extends RedisPresence {
  constructor(options: Options) {
    super(options);
    this.sub.on('ready', () => {
      for (const topic of this.subscriptions.eventNames()) this.sub.subscribe(String(topic)).catch(ignore);
    });
  }

  get connections(): Connection[] {
    return [this.pub, this.sub];
  }

  override subscribe(topic: string, callback: (message: unknown) => void): Promise<this> {
    return super.subscribe(topic, callback).catch(() => this);
  }

  override unsubscribe(topic: string, callback?: (message: unknown) => void): Promise<this> {
    return super.unsubscribe(topic, callback).catch(() => this);
  }

  override publish(topic: string, data: unknown): Promise<void> {
    return super.publish(topic, data).catch(ignore);
  }

  override channels(pattern?: string): Promise<string[]> {
    return super.channels(pattern).catch(() => []);
  }

  override hgetall(key: string): Promise<Record<string, string>> {
    return super.hgetall(key).catch(() => ({}));
  }

  override hset(key: string, field: string, value: string): Promise<boolean> {
    return super.hset(key, field, value).catch(() => false);
  }

  override hdel(key: string, field: string): Promise<boolean> {
    return super.hdel(key, field).catch(() => false);
  }

  override srem(key: string, value: unknown): Promise<number> {
    return super.srem(key, value).catch(() => 0);
  }

  override shutdown(): void {
    for (const connection of this.connections) connection.disconnect();
  }
}

class Driver extends RedisDriver {
  get connection(): Connection {
    return this['_client'] as Connection;
  }

  override createInstance(values?: Partial<IRoomCache>): ReturnType<RedisDriver['createInstance']> {
    const listing = super.createInstance(values);
    const [save, remove] = [listing.save.bind(listing), listing.remove.bind(listing)];
    listing.save = () => Promise.resolve(void save().catch(ignore));
    listing.remove = () => remove()?.catch(() => 0);
    return listing;
  }

  override cleanup(processId: string): Promise<void> {
    return super.cleanup(processId).catch(ignore);
  }

  override shutdown(): Promise<void> {
    return Promise.resolve(this.connection.disconnect());
  }
}

export async function connectRedis(url: string): Promise<{ presence: RedisPresence; driver: RedisDriver }> {
  const options = optionsOf(url);
  const location = `Redis at ${options.host} port ${options.port}`;
  const presence = new Presence(options);
  const driver = new Driver(options);
  const connections = [...presence.connections, driver.connection];
  for (const connection of connections) connection.on('error', ignore);
  const signal = AbortSignal.timeout(CONNECT_MS);
  try {
    await Promise.all(connections.map((connection) => once(connection, 'ready', { signal })));
  } catch (error) {
    for (const connection of connections) connection.disconnect();
    // The error is not kept as the cause, as it holds the command that failed, password and all.
    const reason = signal.aborted ? 'it does not answer' : describeRedisError(error);
    throw new Refusal(`Cannot use ${location}: ${reason}.`);
  }
  reportOutages(driver.connection, location);
  return { presence, driver };
}

function describeRedisError(error: unknown): string {
  const reason = describeSystemError(error instanceof AggregateError ? error.errors[0] : error);
  return /^(NOAUTH|WRONGPASS)/.test(reason) ? 'the user or password is wrong or missing' : reason;
}

function reportOutages(connection: Connection, location: string): void {
  connection.once('reconnecting', () => {
    warn(`Lost ${location}. Open worlds play on, but other processes cannot send players to them`);
    connection.once('ready', () => {
      log.warn(`${location} is back`);
      reportOutages(connection, location);
    });
  });
}

function optionsOf(text: string): Options {
  try {
    const url = new URL(text);
    if (!/^rediss?:$/.test(url.protocol) || !url.hostname || !/^\/?\d*$/.test(url.pathname))
      throw new TypeError();
    const host = url.hostname.replace(/^\[|\]$/g, '');
    // A proxy may route by the server name (SNI), which Node sends only when told to. An IP address is not a valid one.
    const servername = isIP(host) ? undefined : host;
    return {
      host,
      port: Number(url.port || 6379),
      db: Number(url.pathname.slice(1)),
      username: decodeURIComponent(url.username),
      password: decodeURIComponent(url.password),
      tls: url.protocol === 'rediss:' ? { servername } : undefined,
      enableOfflineQueue: false,
      autoResubscribe: false,
      autoResendUnfulfilledCommands: false,
      commandTimeout: 1000,
      disconnectTimeout: 200,
      keepAlive: 5000,
      retryStrategy: (attempt) => Math.min(100 * attempt, 1000),
    };
  } catch {
    throw new Refusal('That is not the address of a Redis. One looks like redis://:password@host:6379.');
  }
}

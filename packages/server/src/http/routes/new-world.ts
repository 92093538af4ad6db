import { randomInt } from 'node:crypto';
import { CHALLENGE_NAMES } from '@spillway/shared/challenges/levels/catalog';
import { LIMITS } from '@spillway/shared/limits';
import { nameSchema, parse } from '@spillway/shared/parse';
import { formatCount } from '@spillway/shared/refusal';
import type { NewWorld } from '@spillway/shared/routes';
import { TERRAIN_NAMES } from '@spillway/shared/terrain/generators/catalog';
import { sizeSchema } from '@spillway/shared/terrain/generators/terrains';
import { newPlanetSchema } from '@spillway/shared/terrain/planet-ground';
import type { WorldImage } from '@spillway/shared/world/image';
import { type Context, Hono } from 'hono';
import * as z from 'zod';
import { importOptionsSchema } from '../../jobs/import-world';
import { log } from '../../log';
import { HttpError, rejectIfCancelled } from '../http-error';
import { inTurn, needs, needsHost } from '../middleware/access';
import { networkOf } from '../middleware/network';
import type { Meter } from '../middleware/rates';
import type { Services } from '../services';
import { bodyOf, parseJson } from '../transfer/body';
import { readCheckpoint } from './checkpoints';

const terrainSchema = z
  .strictObject({
    terrain: z.enum(TERRAIN_NAMES).optional(),
    challenge: z.enum(CHALLENGE_NAMES).exactOptional(),
    name: nameSchema.optional(),
    size: sizeSchema
      .refine(
        (size) => size.every((length, axis) => length <= LIMITS.requestedSize[axis]),
        `at most ${LIMITS.requestedSize.join(' × ')} voxels. The host can make a larger world with "spillway new"`,
      )
      .optional(),
    planet: newPlanetSchema.optional(),
  })
  .refine(
    ({ terrain, challenge }) => !terrain !== !challenge,
    'terrain: name either a terrain or a challenge',
  );
const copiesSchema = z.strictObject({
  names: z.array(nameSchema).min(1).max(LIMITS.copiesAtOnce, `at most ${LIMITS.copiesAtOnce} copies at once`),
  checkpoint: z.string().max(100).optional(),
});

/** The routes that make worlds: from a terrain, from a file, and from another world. */
export function newWorldRoutes(services: Services): Hono {
  const { store, directory, jobs, queue, uploads, addressOf } = services;

  function addInTurn(c: Context, make: () => Promise<WorldImage>): Promise<NewWorld> {
    return queue.inTurn(networkOf(addressOf(c)), c.req.raw.signal, async () => {
      await checkRoomFor(1, services);
      const image = await make();
      return (await addAll(c, [() => store.addImage(image)], services))[0];
    });
  }

  return new Hono()
    .post('/worlds', needsHost(services), async (c) => {
      const options = await bodyOf(c, terrainSchema, 'request for a world');
      const generate = () => jobs.run('generate', { ...options, seed: randomInt(0x8000_0000) });
      return c.json(await withinLimits(c, 1, services, () => addInTurn(c, generate)));
    })
    .post('/import', needsHost(services), async (c) => {
      const what = 'import options';
      const options = parse(importOptionsSchema, parseJson(c.req.query('options') ?? '{}', what), what);
      // The file is received before it joins the queue, so a slow upload delays nobody else.
      const upload = () =>
        uploads.hold(c.req.raw, (pieces) => addInTurn(c, () => jobs.run('import', pieces, options)));
      return c.json(await withinLimits(c, 1, services, upload));
    })
    .post('/world/copies', needs('owner', services), needsHost(services), async (c) => {
      const { worldId } = c.var.auth;
      const { names, checkpoint } = await bodyOf(c, copiesSchema, 'request for copies');
      const copy = async (): Promise<NewWorld[]> => {
        await checkRoomFor(names.length, services);
        const source = await (checkpoint === undefined
          ? directory.flush(worldId).then(() => store.copyOf(worldId))
          : readCheckpoint(worldId, checkpoint, services));
        const snapshot = await jobs.run('copy', source);
        return addAll(
          c,
          names.map((name) => () => store.addSnapshot(snapshot, name)),
          services,
        );
      };
      return c.json(await withinLimits(c, names.length, services, () => inTurn(c, services, copy)));
    });
}

/**
 * Applies the limits on new worlds. Copies count by address too: each has a new owner link, so a count by link would
 * limit nothing.
 */
async function withinLimits<Made>(
  c: Context,
  count: number,
  services: Services,
  make: () => Promise<Made>,
): Promise<Made> {
  const { hostKey, rates, addressOf } = services;
  await checkRoomFor(count, services);
  const meters: Meter[] = hostKey ? [] : [['worldsByAddress', networkOf(addressOf(c))]];
  return rates.spend(meters, count, make);
}

async function checkRoomFor(count: number, { store, maxWorlds }: Services): Promise<void> {
  const left = maxWorlds - (await store.count());
  if (left >= count) return;
  const state = left > 0 ? `room for only ${left} more, within` : 'reached';
  throw new HttpError(
    403,
    `This server has ${state} its limit of ${formatCount(maxWorlds)} worlds. Delete one, or ask its host.`,
  );
}

/**
 * Adds all the worlds or none, and none if the client has gone, since nobody would have their links. The queue keeps
 * this process within the limit of worlds, and the count afterwards catches worlds that another process added.
 */
async function addAll(
  c: Context,
  adders: (() => Promise<NewWorld>)[],
  services: Services,
): Promise<NewWorld[]> {
  const made: NewWorld[] = [];
  try {
    for (const add of adders) {
      made.push(await add());
      // SQLite answers without yielding, and the rooms must tick between the copies of a large world.
      await new Promise(setImmediate);
    }
    await checkRoomFor(0, services);
    rejectIfCancelled(c.req.raw.signal);
  } catch (error) {
    for (const { id } of made) await services.store.remove(id);
    throw error;
  }
  for (const { id } of made) log.info({ world: id }, 'Made a world');
  return made;
}

import { nameSchema } from '@spillway/shared/parse';
import { Refusal } from '@spillway/shared/refusal';
import type { Checkpoint } from '@spillway/shared/routes';
import type { WorldCopy } from '@spillway/shared/sync/log/journal';
import { Hono } from 'hono';
import * as z from 'zod';
import { FairQueue } from '../../jobs/fair-queue';
import { log } from '../../log';
import { DamagedWorld } from '../../storage/store';
import { HttpError, rejectIfCancelled } from '../http-error';
import { inTurn, needs } from '../middleware/access';
import type { Services } from '../services';
import { bodyOf } from '../transfer/body';

const keepSchema = z.strictObject({ name: nameSchema });
const restoreSchema = z.strictObject({ what: z.enum(['all', 'water']) });

export function checkpointRoutes(services: Services): Hono {
  const { store, directory, rates } = services;
  // Saving a checkpoint holds a whole world in memory. Saves have a queue of their own, so that none waits for an
  // import.
  const saveQueue = new FairQueue();
  return new Hono()
    .get('/world/checkpoints', needs('owner', services), async (c) =>
      c.json(await store.checkpoints.list(c.var.auth.worldId)),
    )
    .post('/world/checkpoints', needs('owner', services), async (c) => {
      const { worldId, link } = c.var.auth;
      const { name } = await bodyOf(c, keepSchema, 'request for a checkpoint');
      rates.take([['readsByLink', link]]);
      const keep = async (): Promise<Checkpoint> => {
        await directory.flush(worldId);
        return store.checkpoints.keep(worldId, name);
      };
      return c.json(await saveQueue.inTurn(link, c.req.raw.signal, keep));
    })
    .delete('/world/checkpoints/:id', needs('owner', services), async (c) => {
      if (!(await store.checkpoints.remove(c.var.auth.worldId, c.req.param('id')))) throw noSuchCheckpoint();
      return c.json({});
    })
    .post('/world/checkpoints/:id/restore', needs('owner', services), async (c) => {
      const { what } = await bodyOf(c, restoreSchema, 'request to restore');
      await inTurn(c, services, () =>
        restore(c.var.auth.worldId, c.req.param('id'), what, c.req.raw.signal, services),
      );
      return c.json({});
    });
}

export async function readCheckpoint(worldId: string, id: string, { store }: Services): Promise<WorldCopy> {
  const copy = await store.checkpoints.read(worldId, id);
  if (!copy) throw noSuchCheckpoint();
  return copy;
}

function noSuchCheckpoint(): HttpError {
  return new HttpError(404, 'This world has no such checkpoint. It may have been deleted.');
}

async function restore(
  worldId: string,
  id: string,
  what: 'all' | 'water',
  request: AbortSignal,
  services: Services,
): Promise<void> {
  const { store, directory, jobs } = services;
  // The checkpoint is read before the claim, so that a wrong id disconnects nobody.
  const checkpoint = await readCheckpoint(worldId, id, services);
  try {
    await directory.withClaim(worldId, async (claim) => {
      const restored = await jobs.run(
        'restore',
        { snapshot: claim.snapshot, log: claim.log },
        checkpoint,
        what,
      );
      rejectIfCancelled(request);
      await store.checkpoints.keep(worldId, null, { beforeRestore: true });
      await claim.replace({ ...restored, lastRestore: { epoch: claim.epoch, what, by: 'owner' } });
    });
  } catch (cause) {
    if (!(cause instanceof DamagedWorld)) throw cause;
    if (what === 'water') {
      throw new Refusal('This world is damaged, so it has no land to put the water on. Restore all of it.', {
        cause,
      });
    }
    await store.overwrite(worldId, checkpoint, 'owner');
  }
  log.info({ world: worldId, what }, 'Restored a checkpoint');
}

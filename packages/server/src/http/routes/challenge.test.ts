import { unpack } from '@spillway/shared/packing';
import type { ChallengeInfo } from '@spillway/shared/routes';
import { generateWorld } from '@spillway/shared/terrain/generators/terrains';
import type { Scene } from '@spillway/shared/world/world';
import { expect, test } from 'vitest';
import { connect } from '../../api/player';
import { testApi } from '../../testing/test-api';

test("a challenge's result and start come from its room, and are the same once that has closed", async () => {
  const { ask, linkOf, directory, store } = await testApi();
  const { links } = await store.add(generateWorld({ challenge: 'village' }));
  const result = async (query = '') =>
    (await ask<ChallengeInfo>(`GET /world/challenge${query}`, { secret: links.view })).body;
  const start = async () =>
    unpack((await ask<Uint8Array>('GET /world/challenge/start', { secret: links.edit })).body) as Scene;
  const untouched = await start();
  expect(untouched.header.charter.origin.generator).toBe('village');

  const player = await connect(linkOf(links.edit));
  await player.configure({ speed: 0 });
  await player.edit({
    tool: 'add',
    shape: {
      box: [
        [40, 25, 40],
        [41, 26, 42],
      ],
    },
    color: '#888888',
  });
  await player.release();
  await player.step(30);
  const challenge = { phase: 'running', spent: 12, tries: 1, elapsed: 1 };
  expect(await result('?onlyIfOpen=true')).toMatchObject({ isOpen: true, players: 1, challenge });
  expect((await start()).land).toEqual(untouched.land);

  await player.close();
  await expect.poll(() => directory.roomStats().rooms, { timeout: 30_000 }).toBe(0);
  expect(await result()).toMatchObject({ isOpen: false, players: 0, challenge });
  expect(await result('?onlyIfOpen=true')).toEqual({ isOpen: false, players: 0 });
});

test('a world in free play has no challenge', async () => {
  const { ask, addWorld } = await testApi();
  const { links } = await addWorld();
  const { body } = await ask<ChallengeInfo>('GET /world/challenge', { secret: links.view });
  expect(body.challenge).toBeNull();
});

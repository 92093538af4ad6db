import { type FloodMap, unpackTile } from '@spillway/shared/flood/packed';
import { LIMITS } from '@spillway/shared/limits';
import { unpack } from '@spillway/shared/packing';
import { expect, test } from 'vitest';
import { connect } from '../../api/player';
import { createWorld } from '../../api/world';
import { until } from '../../testing/fixtures';
import { outcomeOf, testApi } from '../../testing/test-api';

const LEVEL = { terrain: 'empty', size: [16, 16, 16] } as const;

test('a viewer gets the last two storms from the room, and the same once it has closed', async () => {
  const { ask, addWorld, linkOf, directory, store } = await testApi();
  const { id, links } = await addWorld(LEVEL);
  const fetchMaps = async (count: number) => {
    const { body } = await ask<Uint8Array>(`GET /world/floods?layer=depth&count=${count}`, {
      secret: links.view,
    });
    return (unpack(body) as FloodMap[]).map(({ number, isRecording, tiles }) => {
      return { number, isRecording, millimetres: tiles && unpackTile(tiles[0])[0] };
    });
  };
  expect(await fetchMaps(2)).toEqual([]);

  const player = await connect(linkOf(links.edit));
  await player.configure({ speed: 0 });
  const scale = { metresPerColumn: 1, metresPerLayer: 1 };
  const script = createWorld({ terrain: 'empty', size: [16, 16, 16], scale });
  for (const each of [player, script]) {
    for (const rain of [3, 6]) {
      await each.dry();
      await each.storm({ rain, seconds: 2 });
      await each.step(rain === 3 ? 72 : 48);
    }
  }
  // 3 m a minute for 2 s is 100 mm, and 6 m a minute for 1.6 s is 160 mm.
  const expected = [
    { number: 2, isRecording: true, millimetres: 160 },
    { number: 1, isRecording: false, millimetres: 100 },
  ];
  expect(await fetchMaps(2)).toEqual(expected);
  expect((await fetchMaps(1))[1].millimetres).toBeUndefined();
  expect([script.floodMap('depth')?.[0], script.floodMap('depth', 'previous')?.[0]]).toEqual(
    [0.16, 0.1].map(Math.fround),
  );

  await player.close();
  await until(() => directory.roomStats().rooms === 0);
  expect(await fetchMaps(2)).toEqual(expected);
  const checkpoint = await store.checkpoints.read(id, (await store.checkpoints.keep(id, 'Now')).id);
  expect(checkpoint?.snapshot).not.toHaveProperty('floods');
});

test('a bad layer is named, and a link that asks too often is refused', async () => {
  const { ask, addWorld, linkOf } = await testApi();
  const { links } = await addWorld(LEVEL);
  const player = await connect(linkOf(links.view));
  const askFor = async (layer: string) =>
    outcomeOf(await ask(`GET /world/floods?layer=${layer}`, { secret: links.view }));
  expect(await askFor('height')).toEqual([400, expect.stringMatching(/layer.*depth/)]);
  for (let i = 0; i < LIMITS.rates.floodMapsByLink.burst; i++) expect((await askFor('depth'))[0]).toBe(200);
  expect(await askFor('depth')).toEqual([429, expect.stringContaining('Too many flood maps')]);
  await player.close();
});

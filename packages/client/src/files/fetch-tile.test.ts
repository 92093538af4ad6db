import { afterEach, expect, test, vi } from 'vitest';
import { fetchTile } from './fetch-tile';

const SOURCE = { url: 'https://tiles.test/{z}/{x}/{y}.png', credit: '', maxZoom: 15 };

afterEach(() => vi.unstubAllGlobals());

test('takes a tile of 16 MB, and stops reading one that never ends', async () => {
  const sendMegabytes = (count) => {
    const pull = (stream) => (count-- > 0 ? stream.enqueue(new Uint8Array(2 ** 20)) : stream.close());
    vi.stubGlobal('fetch', async () => new Response(new ReadableStream({ pull })));
  };
  sendMegabytes(16);
  expect((await fetchTile(SOURCE, [1, 0, 0])).length).toBe(16 * 2 ** 20);
  sendMegabytes(Infinity);
  await expect(fetchTile(SOURCE, [1, 0, 0])).rejects.toThrow('tiles.test sent a tile of over 16 MB');
});

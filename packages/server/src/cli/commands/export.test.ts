import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { readWorldFile } from '@spillway/shared/formats/spillway/world-file';
import { voxelAt } from '@spillway/shared/voxels/voxels';
import { expect, test } from 'vitest';
import { spillway } from '../../testing/command-line';
import { SMALL_WORLD, temporaryFolder, testPlayer, testServer } from '../../testing/fixtures';
import { exportFile } from './export';

const ball = (x: number) =>
  ({ tool: 'add', shape: { sphere: [x, 4, 4], radius: 2 }, color: '#c33' }) as const;

test('an export beside a running server has the last edit, and the server can still store the next', async () => {
  const data = temporaryFolder();
  const link = await (await testServer({ data })).createWorld({ ...SMALL_WORLD, name: 'Мой мир' });
  const player = await testPlayer(link);
  await player.edit(ball(3));
  const file = join(data, 'Мой мир.SPILLWAY');
  const solid = () => [3, 12].map((x) => voxelAt(readWorldFile(readFileSync(file)).voxels, x, 4, 4) > 0);

  expect(await spillway('export', 'Мой мир', file, '--data', data).finished).toMatchObject({
    code: 0,
    stdout: '',
  });
  expect(solid()).toEqual([true, false]);
  await player.edit(ball(12));
  await exportFile(link, file, { data });
  expect(solid()).toEqual([true, true]);
});

test('an export that cannot be made says why, and leaves nothing behind', async () => {
  const data = temporaryFolder();
  const server = await testServer({ data });
  const link = await server.createWorld({ ...SMALL_WORLD, name: 'Twin' });
  await server.createWorld({ ...SMALL_WORLD, name: 'Twin' });
  const [file, nowhere] = [join(data, 'out.vox'), join(data, 'nowhere')];
  for (const [args, reason] of [
    [[link, join(data, 'out.obj'), data], /must be one of .vox, .glb, .png, .spillway/],
    [[link, file, nowhere], /There are no worlds in .*nowhere/],
    [[`${link}0`, file, data], /That link opens no world/],
    [['Twain', file, data], /called "Twain". The newest are "Twin"/],
    [['Twin', file, data], /2 worlds are called "Twin". Give the link/],
    [[link, file, data], /nothing to export/],
    [[link, join(nowhere, 'out.spillway'), data], /out.spillway: no such file or directory/],
  ] as const) {
    await expect(exportFile(args[0], args[1], { data: args[2] })).rejects.toThrow(reason);
  }
  expect([file, nowhere].filter(existsSync)).toEqual([]);
});

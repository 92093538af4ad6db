import { unpack } from '@spillway/shared/formats/archive/unpack';
import { expect, test } from 'vitest';
import { bundle } from './bundle';

test('several files come out of their bundle whole, and a map names it', async () => {
  const files = [
    new File(['PROJCS'], 'a.prj'),
    new File(['x'.repeat(512)], `${'Долина '.repeat(20)}.asc`),
    new File([], 'b.asc'),
  ];
  const whole = bundle(files)!;
  expect(whole.name).toBe(`${files[1].name} and 2 more`);
  const unpacked = unpack([{ name: whole.name, bytes: new Uint8Array(await whole.arrayBuffer()) }]);
  expect(unpacked.map(({ name, bytes }) => [name, bytes.length])).toEqual(
    [1, 2, 0].map((i) => [files[i].name, files[i].size]),
  );
});

test('a lone file stays as it is', () => {
  const file = new File(['x'], 'a.asc');
  expect([bundle([file]), bundle([])]).toEqual([file, null]);
});

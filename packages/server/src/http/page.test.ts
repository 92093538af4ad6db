import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { temporaryFolder } from '../testing/fixtures';
import { createPage } from './page';

const FOR_EVER = 'public, max-age=31536000, immutable';

test.each([
  ['/', 'br', 'index.html', null, 'no-cache'],
  ['/assets/a.js', 'gzip, br', 'assets/a.js.br', 'br', FOR_EVER],
  ['/assets/a.js', 'gzip', 'assets/a.js.gz', 'gzip', FOR_EVER],
  ['/assets/a.js', '', 'assets/a.js', null, FOR_EVER],
  ['/assets/gone.js', 'br', '404 Not Found', null, null],
])('%s, where "%s" is accepted, gives %s', async (path, accepted, body, encoding, caching) => {
  const folder = temporaryFolder();
  mkdirSync(join(folder, 'assets'));
  for (const name of ['index.html', 'assets/a.js', 'assets/a.js.br', 'assets/a.js.gz'])
    writeFileSync(join(folder, name), name);
  const response = await createPage(folder).request(path, { headers: { 'Accept-Encoding': accepted } });
  const { headers } = response;
  expect([await response.text(), headers.get('Content-Encoding'), headers.get('Cache-Control')]).toEqual([
    body,
    encoding,
    caching,
  ]);
});

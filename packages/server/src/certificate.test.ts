import { X509Certificate } from 'node:crypto';
import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { get } from 'node:https';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ownCertificate } from './certificate';
import { temporaryFolder, testServer } from './testing/fixtures';

const DAY_MS = 86_400_000;
const NAMES = ['localhost', '10.0.0.5', '::1'];

function healthOver(url: string, ca: string): Promise<number | undefined> {
  return new Promise((resolve, reject) =>
    get(`${url}/health`, { ca }, (response) => resolve(response.resume().statusCode)).on('error', reject),
  );
}

test('a certificate is kept until it lacks a name, nears its end or is damaged', async () => {
  const folder = temporaryFolder();
  const first = await ownCertificate(folder, NAMES);
  expect(statSync(join(folder, 'key.pem')).mode & 0o077).toBe(0);
  expect(await ownCertificate(folder, NAMES.slice(1), Date.now() + 330 * DAY_MS)).toEqual(first);

  const moved = await ownCertificate(folder, ['10.0.0.6']);
  expect(new X509Certificate(moved.cert).subjectAltName).toBe('IP Address:10.0.0.6');

  const laterMs = Date.now() + 340 * DAY_MS;
  const renewed = await ownCertificate(folder, ['10.0.0.6'], laterMs);
  expect(Date.parse(new X509Certificate(renewed.cert).validTo)).toBeGreaterThan(laterMs + 360 * DAY_MS);

  writeFileSync(join(folder, 'key.pem'), '');
  expect((await ownCertificate(folder, ['10.0.0.6'], laterMs)).cert).not.toBe(renewed.cert);
});

test('https serves a certificate of its own, and sends plain http there', async () => {
  const data = temporaryFolder();
  const { url } = await testServer({ data, https: true });
  expect(await healthOver(url, readFileSync(join(data, 'tls/cert.pem'), 'utf8'))).toBe(200);
  const plain = await fetch(`${url.replace('https', 'http')}/?quality=low`, { redirect: 'manual' });
  expect([plain.status, plain.headers.get('Location')]).toEqual([307, `${url}/?quality=low`]);
});

test("https serves the host's certificate, and refuses files that are not a pair", async () => {
  const [mine, other] = [temporaryFolder(), temporaryFolder()];
  const { cert: ca } = await ownCertificate(mine, NAMES);
  await ownCertificate(other, NAMES);
  const withKey = (key: string) => testServer({ https: true, cert: join(mine, 'cert.pem'), key });
  await expect(withKey(join(mine, 'gone.pem'))).rejects.toThrow(/gone.pem: no such file/);
  await expect(withKey(join(other, 'key.pem'))).rejects.toThrow(/a certificate and its private key/);
  expect(await healthOver((await withKey(join(mine, 'key.pem'))).url, ca)).toBe(200);
});

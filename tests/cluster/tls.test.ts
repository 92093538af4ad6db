/** Redis and PostgreSQL as a provider offers them: behind TLS, with the provider's own certificate authority. */
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';
import { join } from 'node:path';
import { pipeline } from 'node:stream';
import { createServer as createTlsServer } from 'node:tls';
import { generate } from 'selfsigned';
import { expect, onTestFinished, test } from 'vitest';
import { spillway, spillwayWith } from '../../packages/server/src/testing/command-line';
import { temporaryFolder, until } from '../../packages/server/src/testing/fixtures';
import { newDatabase, REDIS } from './cluster';

/** Returns the service's URL through a TLS proxy. Like a provider's shared proxy, it requires a server name (SNI). */
async function startTlsProxy(serviceUrl: string, beforeHandshake?: (socket: Socket) => Promise<void>) {
  const authority = await generate([{ name: 'commonName', value: 'Provider' }], {
    keyType: 'ec',
    algorithm: 'sha256',
    extensions: [{ name: 'basicConstraints', cA: true, critical: true }],
  });
  const { cert, private: key } = await generate([{ name: 'commonName', value: 'localhost' }], {
    keyType: 'ec',
    algorithm: 'sha256',
    ca: { cert: authority.cert, key: authority.private },
    extensions: [{ name: 'subjectAltName', altNames: [{ type: 2, value: 'localhost' }] }],
  });
  const authorityFile = join(temporaryFolder(), 'ca.pem');
  writeFileSync(authorityFile, authority.cert);

  const url = new URL(serviceUrl);
  const servicePort = Number(url.port);
  const tls = createTlsServer({ cert, key }, (socket) => {
    if (socket.servername !== 'localhost') socket.destroy();
    else pipeline(socket, connect(servicePort, '127.0.0.1'), socket, () => undefined);
  });
  const proxy = createServer(async (socket) => {
    await beforeHandshake?.(socket);
    tls.emit('connection', socket);
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void proxy.close());
  url.host = `localhost:${(proxy.address() as AddressInfo).port}`;
  return { url: url.href, authorityFile };
}

test('a Redis behind a proxy that routes by server name is reached, once its certificate authority is trusted', async () => {
  const { url, authorityFile } = await startTlsProxy(REDIS.replace('redis:', 'rediss:'));
  const flags = [
    ...['--port', '0', '--data', temporaryFolder(), '--public-address', 'localhost'],
    ...['--database', (await newDatabase()).url, '--redis', url],
  ];
  expect(await spillway(...flags).finished).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/Cannot use Redis .* certificate is not trusted.* NODE_EXTRA_CA_CERTS/),
  });

  const { output, child } = spillwayWith({ NODE_EXTRA_CA_CERTS: authorityFile }, ...flags);
  await until(() => output.stdout.includes('Ctrl+C') || child.exitCode !== null);
  expect(output.stdout, output.stderr).toContain('Spillway is running');
});

test('a PostgreSQL with its own certificate authority is refused with advice, and each way in the manual reaches it', async () => {
  // A client first asks in plain text whether the server speaks TLS.
  const { url, authorityFile } = await startTlsProxy((await newDatabase()).url, async (socket) => {
    await once(socket, 'data');
    socket.write('S');
  });
  const list = (query: string, variables = {}) =>
    spillwayWith(variables, 'list', '--database', `${url}?${query}`).finished;
  const refused = {
    code: 1,
    stderr: expect.stringMatching(/certificate is not trusted.* NODE_EXTRA_CA_CERTS/),
  };
  const reached = { code: 0, stderr: expect.stringMatching(/^There are no worlds/) };
  expect(await list('sslmode=require')).toMatchObject(refused);
  expect(await list('sslmode=verify-full')).toMatchObject(refused);
  expect(await list(`sslmode=verify-full&sslrootcert=${authorityFile}`)).toMatchObject(reached);
  expect(await list('sslmode=verify-full', { NODE_EXTRA_CA_CERTS: authorityFile })).toMatchObject(reached);
  expect(await list('sslmode=no-verify')).toMatchObject(reached);
});

import { X509Certificate } from 'node:crypto';
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { isIP } from 'node:net';
import { join } from 'node:path';
import { createSecureContext } from 'node:tls';
import { Refusal } from '@spillway/shared/refusal';
import { describeSystemError } from './system-error';

const DAY_MS = 24 * 60 * 60 * 1000;
/** Apple's systems refuse a certificate that lasts much over a year. */
const LIFE_DAYS = 365;
const RENEW_DAYS = 30;

/** A certificate and its private key, both in PEM. */
export interface Certificate {
  cert: string;
  key: string;
}

export async function readCertificate(certFile: string, keyFile: string): Promise<Certificate> {
  const read = (file: string): Promise<string> =>
    readFile(file, 'utf8').catch((cause: unknown) => {
      throw new Refusal(`Cannot read ${file}: ${describeSystemError(cause)}.`, { cause });
    });
  const certificate = { cert: await read(certFile), key: await read(keyFile) };
  try {
    new X509Certificate(certificate.cert);
    // An empty string would be taken as no key and pass the check. An empty Buffer fails it.
    createSecureContext({ ...certificate, key: Buffer.from(certificate.key) });
  } catch (cause) {
    const reason = `must be a certificate and its private key, in PEM and with no passphrase`;
    throw new Refusal(`${certFile} and ${keyFile} ${reason}.`, { cause });
  }
  return certificate;
}

/**
 * Returns the server's self-signed certificate. It is reused while valid, as each new one makes every browser warn
 * again.
 */
export async function ownCertificate(
  folder: string,
  names: string[],
  nowMs = Date.now(),
): Promise<Certificate> {
  const [certFile, keyFile] = [join(folder, 'cert.pem'), join(folder, 'key.pem')];
  const kept = await readCertificate(certFile, keyFile).catch(() => undefined);
  if (kept && fits(new X509Certificate(kept.cert), names, nowMs)) return kept;

  const made = await makeCertificate(names, nowMs);
  try {
    await mkdir(folder, { recursive: true, mode: 0o700 });
    await writeFile(keyFile, made.key, { mode: 0o600 });
    await writeFile(certFile, made.cert);
  } catch (cause) {
    throw new Refusal(`Cannot keep a certificate in ${folder}: ${describeSystemError(cause)}.`, { cause });
  }
  return made;
}

function fits(certificate: X509Certificate, names: string[], nowMs: number): boolean {
  return (
    Date.parse(certificate.validFrom) <= nowMs &&
    Date.parse(certificate.validTo) > nowMs + RENEW_DAYS * DAY_MS &&
    names.every((name) => (isIP(name) ? certificate.checkIP(name) : certificate.checkHost(name)))
  );
}

async function makeCertificate(names: string[], nowMs: number): Promise<Certificate> {
  // This library is slow to load, and few starts need it.
  const { generate } = await import('selfsigned');
  const made = await generate([{ name: 'commonName', value: 'Spillway' }], {
    keyType: 'ec',
    algorithm: 'sha256',
    // The certificate starts a day early, for devices whose clocks are behind.
    notBeforeDate: new Date(nowMs - DAY_MS),
    notAfterDate: new Date(nowMs + LIFE_DAYS * DAY_MS),
    extensions: [
      { name: 'basicConstraints', cA: false, critical: true },
      { name: 'extKeyUsage', serverAuth: true },
      {
        name: 'subjectAltName',
        altNames: [...new Set(names)].map((name) =>
          isIP(name) ? { type: 7, ip: name } : { type: 2, value: name },
        ),
      },
    ],
  });
  return { cert: made.cert, key: made.private };
}

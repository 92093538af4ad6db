import { getSystemErrorMap } from 'node:util';

/** The codes of a TLS handshake in which no trusted authority had signed the server's certificate. */
const UNKNOWN_SIGNER = [
  'DEPTH_ZERO_SELF_SIGNED_CERT',
  'SELF_SIGNED_CERT_IN_CHAIN',
  'UNABLE_TO_GET_ISSUER_CERT_LOCALLY',
  'UNABLE_TO_VERIFY_LEAF_SIGNATURE',
];

/** The cause of a failed system call in the system's own words, such as "permission denied". */
export function describeSystemError(error: unknown): string {
  const { errno, code = '', message } = error as NodeJS.ErrnoException;
  if (UNKNOWN_SIGNER.includes(code))
    return "its certificate is not trusted. Set NODE_EXTRA_CA_CERTS to the file of its provider's CA certificate";
  return getSystemErrorMap().get(errno ?? 0)?.[1] ?? message;
}

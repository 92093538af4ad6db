import type { NetworkInterfaceInfo } from 'node:os';
import { expect, test } from 'vitest';
import { lanAddresses } from './network';

test("a real network's address comes before a container's and one that was never assigned", () => {
  const at = (address: string, more = {}) =>
    [{ address, family: 'IPv4', internal: false, ...more }] as NetworkInterfaceInfo[];
  expect(
    lanAddresses({
      lo: at('127.0.0.1', { internal: true }),
      eth0: at('169.254.3.4'),
      docker0: at('172.17.0.1'),
      wlan0: [...at('fe80::1', { family: 'IPv6' }), ...at('192.168.1.5')],
    }),
  ).toEqual(['192.168.1.5', '172.17.0.1', '169.254.3.4']);
});

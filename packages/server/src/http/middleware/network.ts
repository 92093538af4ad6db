import { isIPv6 } from 'node:net';

/**
 * The key under which an address is rate-limited. One subscriber has a whole /64 of IPv6, so that counts as one
 * address.
 */
export function networkOf(address: string): string {
  const [bare] = address.split('%');
  if (!isIPv6(bare)) return address.slice(0, 64);
  // A URL normalises an address: to lower case, and with any IPv4 part in hex.
  const halves = new URL(`http://[${bare}]`).hostname.slice(1, -1).split('::');
  const [head, tail = []] = halves.map((half) => (half ? half.split(':') : []));
  const groups = [...head, ...Array<string>(8 - head.length - tail.length).fill('0'), ...tail];
  if (groups.slice(0, 6).join(':') !== '0:0:0:0:0:ffff') return `${groups.slice(0, 4).join(':')}::/64`;
  const [high, low] = groups.slice(6).map((group) => parseInt(group, 16));
  return [high >> 8, high & 255, low >> 8, low & 255].join('.');
}

import { isIPv6 } from 'node:net';
import { networkInterfaces } from 'node:os';

/** Matches the interfaces of containers, virtual machines and tunnels, which other players can seldom reach. */
const VIRTUAL = /^(docker|br-|veth|virbr|vmnet|vbox|bridge|utun|tun|tap|wg|tailscale)|VirtualBox|VMware/i;

export function isLoopback(host: string): boolean {
  return /^(localhost|(::ffff:)?127(\.\d+){3}|::1|\[::1\])$/i.test(host);
}

export function isWildcard(host: string): boolean {
  return host === '0.0.0.0' || host === '::';
}

/** This machine's IPv4 addresses, starting with the one that others are most likely to reach. */
export function lanAddresses(interfaces = networkInterfaces()): string[] {
  const penalty = (name: string, address: string): number =>
    2 * Number(address.startsWith('169.254.')) + Number(VIRTUAL.test(name));
  return Object.entries(interfaces)
    .flatMap(([name, entries = []]) =>
      entries
        .filter(({ family, internal }) => family === 'IPv4' && !internal)
        .map(({ address }) => ({ address, penalty: penalty(name, address) })),
    )
    .sort((a, b) => a.penalty - b.penalty)
    .map(({ address }) => address);
}

export function formatOrigin(secure: boolean, host: string, port: number): string {
  return `${secure ? 'https' : 'http'}://${isIPv6(host) ? `[${host}]` : host}:${port}`;
}

import ipaddr from 'ipaddr.js';

const LOCAL_NAME = /(?:^[^.]*|\.(?:local|localhost|localdomain|internal|lan|home|home\.arpa))$/;

/** Judged on the host as `URL` normalises it, so `0x7f.1` and `2130706433` are already `127.0.0.1`. */
export function isPrivateNetwork(site: string): boolean {
  const host = new URL(site).hostname.replace(/^\[|\]$|\.+$/g, '');
  if (!ipaddr.isValid(host)) return LOCAL_NAME.test(host);
  const address = ipaddr.process(host);
  // `::a.b.c.d` embeds an IPv4 address too, but the library files it under unicast.
  const embedsIpv4 = address.kind() === 'ipv6' && address.match(ipaddr.parseCIDR('::/96'));
  return embedsIpv4 || address.range() !== 'unicast';
}

import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage } from 'node:http';
import type { AddressInfo } from 'node:net';
import { type Duplex, pipeline } from 'node:stream';
import type { ProxySettings } from '../../shared/config/proxy';
import { dispatcherVia, proxyTo } from '../net/outside';

type Way = Readonly<{ target: URL; proxy: URL }>;

async function relay({ target, proxy }: Way, request: IncomingMessage, near: Duplex): Promise<void> {
  const { search } = new URL(request.url ?? '', target);
  const handshake = Object.entries(request.headers).filter(([name]) => name.startsWith('sec-websocket-'));
  const { headers, socket: far } = await dispatcherVia(proxy, { tunnel: true }).upgrade({
    ...{ origin: target.origin, path: target.pathname + search, protocol: 'websocket' },
    headers: Object.fromEntries(handshake),
  });
  const lines = Object.entries(headers).map(([name, value]) => `${name}: ${value}\r\n`);
  near.write(`HTTP/1.1 101 Switching Protocols\r\n${lines.join('')}\r\n`);
  pipeline(near, far, near, () => {});
}

/** Discord's library cannot be given a proxy for its socket, so it is given an address on loopback that leads through one. */
export class SocketRelay {
  /** By a path that no other program can guess. */
  private readonly ways = new Map<string, Way>();
  private listening?: Promise<unknown>;
  private readonly server = createServer((_request, response) => response.writeHead(404).end());

  constructor(
    private readonly settings: ProxySettings,
    onTrouble: (error: unknown) => void,
  ) {
    this.server.on('upgrade', (request, near) => {
      near.on('error', () => {});
      const way = this.ways.get(request.url?.split('?')[0] ?? '');
      if (!way) return void near.destroy();
      relay(way, request, near).catch((error) => {
        onTrouble(error);
        near.destroy();
      });
    });
  }

  /** The address itself, where no proxy applies. */
  async addressFor(address: string): Promise<string> {
    const target = new URL(address.replace(/^ws/, 'http'));
    const proxy = await proxyTo(target, this.settings);
    if (!proxy) return address;
    this.listening ??= once(this.server.listen(0, '127.0.0.1').unref(), 'listening');
    await this.listening;
    const path = [...this.ways].find(([, way]) => way.target.href === target.href)?.[0] ?? `/${randomUUID()}`;
    this.ways.set(path, { target, proxy });
    return `ws://127.0.0.1:${(this.server.address() as AddressInfo).port}${path}`;
  }

  close(): void {
    this.server.close();
  }
}

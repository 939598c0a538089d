import { once } from 'node:events';
import { createServer, type IncomingMessage, request } from 'node:http';
import { type AddressInfo, connect, createServer as createTcpServer, type Server, type Socket } from 'node:net';
import type { Duplex } from 'node:stream';

/** A reserved name, which no resolver knows. */
const FAR_HOST = 'far.test';

export type ProxyServer = Readonly<{
  url: string;
  /** The `host:port` of each request or tunnel. */
  asked: string[];
  close(): Promise<void>;
}>;

/** A mock's address, under a name that only these proxies can reach. */
export function throughProxyOnly(url: string): string {
  return url.replace('127.0.0.1', FAR_HOST);
}

function tunnel(client: Duplex, port: number, opened: string | Buffer): void {
  const far = connect(port, '127.0.0.1', () => {
    client.write(opened);
    client.pipe(far).pipe(client);
  });
  far.on('error', () => client.destroy()).on('close', () => client.end());
  client.on('close', () => far.destroy());
}

async function listening(server: Server, scheme: string, asked: string[]): Promise<ProxyServer> {
  const sockets: Socket[] = [];
  server.on('connection', (socket) => sockets.push(socket.on('error', () => {})));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const close = async (): Promise<void> => {
    server.close();
    for (const socket of sockets) socket.destroy();
  };
  return { url: `${scheme}://127.0.0.1:${(server.address() as AddressInfo).port}`, asked, close };
}

/** It leads to the mocks on loopback, and nowhere else. `login` is `user:password`. */
export function startProxy(login?: string): Promise<ProxyServer> {
  const asked: string[] = [];
  const refusal = ({ headers }: IncomingMessage, { host, hostname }: URL): number | undefined => {
    asked.push(host);
    if (login && headers['proxy-authorization'] !== `Basic ${btoa(login)}`) return 407;
    return hostname === FAR_HOST ? undefined : 403;
  };
  const server = createServer((incoming, response) => {
    const url = new URL(incoming.url ?? '');
    const status = refusal(incoming, url);
    if (status) return void response.writeHead(status).end();
    const { method, headers } = incoming;
    const onward = request({ host: '127.0.0.1', port: url.port, path: url.pathname + url.search, method, headers });
    onward.on('response', (answer) => answer.pipe(response.writeHead(answer.statusCode ?? 502, answer.headers)));
    incoming.pipe(onward).on('error', () => response.destroy());
  });
  server.on('connect', (incoming, client) => {
    const url = new URL(`http://${incoming.url}`);
    const status = refusal(incoming, url);
    if (status) client.end(`HTTP/1.1 ${status} Refused\r\n\r\n`);
    else tunnel(client, Number(url.port), 'HTTP/1.1 200 OK\r\n\r\n');
  });
  return listening(server, 'http', asked);
}

/** The same over SOCKS5, for a client that logs in and gives the host by name. */
export function startSocksProxy(login: string): Promise<ProxyServer> {
  const asked: string[] = [];
  const greet = async (client: Socket): Promise<void> => {
    const answer = async (...bytes: number[]): Promise<Buffer> => {
      client.write(Buffer.from(bytes));
      return (await once(client, 'data'))[0];
    };
    await once(client, 'data');
    const given = await answer(5, 2);
    const userEnd = 2 + given.readUInt8(1);
    if (`${given.subarray(2, userEnd)}:${given.subarray(userEnd + 1)}` !== login)
      return void client.end(Buffer.from([1, 1]));
    const target = await answer(1, 0);
    const [host, port] = [String(target.subarray(5, -2)), target.readUInt16BE(target.length - 2)];
    asked.push(`${host}:${port}`);
    if (host === FAR_HOST) tunnel(client, port, Buffer.from([5, 0, 0, 1, 0, 0, 0, 0, 0, 0]));
    else client.destroy();
  };
  return listening(
    createTcpServer((client) => greet(client).catch(() => {})),
    'socks5',
    asked,
  );
}

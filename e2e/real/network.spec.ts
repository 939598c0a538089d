import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { type AddressInfo, connect } from 'node:net';
import { join } from 'node:path';
import { pipeline } from 'node:stream';
import { createServer } from 'node:tls';
import { startProxy, startSocksProxy, throughProxyOnly } from '../../electron/testing/proxy-server';
import { expect } from '../support';
import { test } from '../support/services';

for (const [kind, startOne] of [
  ['an HTTP', startProxy],
  ['a SOCKS', startSocksProxy],
] as const) {
  test(`the model and both bots speak TLS through ${kind} proxy`, async ({ launch, sandbox, services }) => {
    const { model, telegram, discord, home } = services;
    const [key, cert] = [join(sandbox.dir, 'key.pem'), join(sandbox.dir, 'cert.pem')];
    const host = throughProxyOnly('127.0.0.1');
    const subject = ['-subj', `/CN=${host}`, '-addext', `subjectAltName=DNS:${host}`];
    execFileSync(
      'openssl',
      ['req', '-x509', '-newkey', 'rsa:2048', '-nodes', '-keyout', key, '-out', cert, ...subject],
      { stdio: 'ignore' },
    );

    for (const address of [model.url, telegram.config.apiRoot, discord.apiRoot]) {
      const { origin, port } = new URL(address);
      const front = createServer({ key: readFileSync(key), cert: readFileSync(cert) }, (client) =>
        pipeline(client, connect(Number(port), '127.0.0.1'), client, () => {}),
      );
      await once(front.listen(0, '127.0.0.1').unref(), 'listening');
      const secure = `https://${host}:${(front.address() as AddressInfo).port}`;
      for (const file of ['openclaw.json', 'tidewatch/channels.json'])
        home.write(file, home.snapshot()[file]?.replace(origin, secure) ?? '');
    }

    const proxy = await startOne('ada:pass');
    const env = { HTTPS_PROXY: proxy.url.replace('://', '://ada:pass@'), NODE_EXTRA_CA_CERTS: cert };
    const app = await launch({ home: home.dir, env });
    await app.call('serve.set', { on: true, port: 0 });
    await expect.poll(() => discord.handshakes).toEqual(['identify']);
    discord.post({ from: '22', text: 'one' });
    await expect.poll(() => discord.sent).toMatchObject([{ text: 'Re: one' }]);
    telegram.post({ from: 11, text: 'two' });
    await expect.poll(() => telegram.sent).toMatchObject([{ text: expect.stringContaining('two') }]);
    await app.close();
    await proxy.close();
  });
}

import { resolve } from 'node:path';
import { expect, it } from 'vitest';
import { decodeLaunch, encodeLaunch } from './launch-request';

it('carries a request among Chromium’s switches, with its secrets out of the arguments', () => {
  const request = {
    stateDir: resolve('我的 home=1'),
    demo: true,
    url: 'wss://a.example',
    token: 't0k',
    password: 'pw',
  };
  const { args, env } = encodeLaunch(request);
  expect(args.join(' ')).not.toMatch(/t0k|pw/);
  expect(decodeLaunch(['electron', '.', '--no-sandbox', ...args, '--lang=zh'], env)).toEqual(request);
});

it('prefers the flag to the environment, and takes a blank for nothing', () => {
  const env = { OPENCLAW_STATE_DIR: ' ~/other ' };
  expect(decodeLaunch(['--state-dir', 'here'], env).stateDir).toBe(resolve('here'));
  expect(decodeLaunch([], env).stateDir).toBe('~/other');
  expect(decodeLaunch([], { OPENCLAW_STATE_DIR: ' ' }).stateDir).toBeUndefined();
});

import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import type { Input, OperationName, Output } from '../../shared/api';
import type { TurnOutcome } from '../../shared/api/chat';
import { Failure } from '../../shared/failure';
import { ROOT } from './app';
import type { Sandbox } from './sandbox';

export const CLI = join(ROOT, 'dist/cli/index.js');
const TOKEN = 'test-token';

export type Finished = Readonly<{ status: number | null; stdout: string; stderr: string }>;

export type StartOptions = Readonly<{
  /** A command that runs ours, such as one that takes privileges away. */
  under?: readonly string[];
  /** By default, the one that runs the tests. */
  node?: string;
  env?: Readonly<Record<string, string>>;
}>;

/** A running `tidewatch gateway`. */
export class GatewayProcess {
  stderr = '';

  constructor(
    readonly child: ChildProcess,
    readonly url: string,
  ) {
    child.stderr?.on('data', (chunk) => {
      this.stderr += chunk;
    });
  }

  /** Rejects with a `Failure` if the gateway refused, and with another error if it gave no answer. */
  private async post<Answer>(path: string, body: object): Promise<Answer> {
    const headers = { authorization: `Bearer ${TOKEN}` };
    const answer = await (await fetch(this.url + path, { method: 'POST', headers, body: JSON.stringify(body) })).json();
    if (answer.error) throw new Failure(answer.error.code, answer.error.reason);
    return answer;
  }

  /** By default, a Telegram DM from 1. */
  send(text: string, fields: object = {}): Promise<TurnOutcome> {
    return this.post('/v1/messages', { channel: 'telegram', chatType: 'direct', peerId: '1', text, ...fields });
  }

  async call<Name extends OperationName>(name: Name, input: Input<Name>): Promise<Output<Name>> {
    return (await this.post<{ result: Output<Name> }>(`/v1/operations/${name}`, input)).result;
  }

  /** Gives the exit status. */
  async stop(signal: NodeJS.Signals = 'SIGTERM'): Promise<number | null> {
    const { child } = this;
    if (child.exitCode === null && child.signalCode === null)
      await Promise.all([once(child, 'exit'), child.kill(signal)]);
    return child.exitCode;
  }
}

/** The built `tidewatch` command, on one home. */
export class CommandLine {
  private readonly gateways: GatewayProcess[] = [];

  constructor(
    private readonly sandbox: Sandbox,
    private readonly stateDir: string,
  ) {}

  async run(args: readonly string[], options?: StartOptions): Promise<Finished> {
    const child = this.spawn(args, options);
    const [stdout, stderr, [status]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'exit')]);
    return { status, stdout, stderr };
  }

  /** The result of a command that must succeed. */
  async json<Value>(...args: string[]): Promise<Value> {
    const { status, stdout, stderr } = await this.run([...args, '--json']);
    if (status !== 0) throw new Error(`tidewatch ${args.join(' ')}: ${stderr}`);
    return JSON.parse(stdout);
  }

  async startGateway(options?: StartOptions, ...flags: string[]): Promise<GatewayProcess> {
    const child = this.spawn(['gateway', '--port', '0', ...flags], options);
    for await (const line of createInterface({ input: child.stdout })) {
      const url = /^Listening on (http:\/\/127\.0\.0\.1:\d+)$/.exec(line)?.[1];
      if (!url) continue;
      this.gateways.push(new GatewayProcess(child, url));
      return this.gateways.at(-1) as GatewayProcess;
    }
    throw new Error(await text(child.stderr));
  }

  async close(): Promise<void> {
    await Promise.all(this.gateways.splice(0).map((gateway) => gateway.stop('SIGKILL')));
  }

  private spawn(args: readonly string[], { under = [], node = process.execPath, env }: StartOptions = {}) {
    const [command = '', ...rest] = [...under, node, CLI, ...args, '--state-dir', this.stateDir];
    return spawn(command, rest, { env: { ...this.sandbox.env, TIDEWATCH_TOKEN: TOKEN, ...env } });
  }
}

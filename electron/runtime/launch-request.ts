import { resolve } from 'node:path';
import { parseArgs } from 'node:util';

/** What a launch asks the window to open. With nothing set, what was open last. */
export type LaunchRequest = Readonly<{
  stateDir?: string;
  demo?: boolean;
  /** A gateway to attach to, with its secret. */
  url?: string;
  token?: string;
  password?: string;
}>;

/** Secrets travel in the environment, since any user of the machine can read a process's arguments. */
export function encodeLaunch(request: LaunchRequest): { args: string[]; env: NodeJS.ProcessEnv } {
  const { stateDir, demo, url, token, password } = request;
  return {
    args: [stateDir && `--state-dir=${stateDir}`, demo && '--demo', url && `--url=${url}`].filter(
      (arg): arg is string => Boolean(arg),
    ),
    env: { TIDEWATCH_LAUNCH_TOKEN: token, TIDEWATCH_LAUNCH_PASSWORD: password },
  };
}

/** The folder is made absolute here, because an app that is already running has another working folder. */
export function decodeLaunch(args: readonly string[], env: NodeJS.ProcessEnv): LaunchRequest {
  // Not strict: Chromium's own switches are among the arguments.
  const { values } = parseArgs({
    args: [...args],
    strict: false,
    options: { 'state-dir': { type: 'string' }, url: { type: 'string' }, demo: { type: 'boolean' } },
  });
  const text = (value: unknown): string | undefined => (typeof value === 'string' && value.trim()) || undefined;
  const stateDir = text(values['state-dir']) ?? text(env.OPENCLAW_STATE_DIR);
  return {
    stateDir: stateDir && (stateDir.startsWith('~') ? stateDir : resolve(stateDir)),
    demo: values.demo === true,
    url: text(values.url),
    token: env.TIDEWATCH_LAUNCH_TOKEN,
    password: env.TIDEWATCH_LAUNCH_PASSWORD,
  };
}

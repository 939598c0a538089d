import { isUtf8 } from 'node:buffer';
import { readFileSync, statSync } from 'node:fs';
import { delimiter, dirname, join, resolve } from 'node:path';
import { parse as parseDotEnv } from 'dotenv';
import { bareCause } from '../../shared/causes';
import {
  CONFIG_LIMITS,
  type Environment,
  expandIncludes,
  type ReadInclude,
  rootCause,
  substituteVariables,
  variablesIn,
} from '../../shared/config/expand';
import { ignoredSettings } from '../../shared/config/ignored';
import { type Config, type Generation, parseConfig } from '../../shared/config/schema';
import { Failure, toFailure } from '../../shared/failure';
import { isRecord, textOf } from '../../shared/values';
import { type Reason, reason } from '../../shared/words';
import { errorCode, fileSignature, isInside, realPath, unlessMissing } from '../store/files';
import { expandPath } from './location';

export type LoadedConfig = Readonly<{
  path: string;
  /** The file was there, or a link or a variable names it, and it is missing. That is a `problem` too. */
  away: boolean;
  /** With a `problem`, this holds only what is needed to find the stores. */
  config: Config;
  problem: Reason | null;
  warnings: readonly Reason[];
  /** The process's variables, over those of the home's `.env`, over those of the config's `env`. */
  env: Environment;
  /** Every file that was read, with its signature at the time. */
  sources: ReadonlyMap<string, string>;
}>;

/** The text with its byte order mark, if it has one, so that an edit can keep it. */
export function readConfigText(file: string): string {
  try {
    if (statSync(file).size > CONFIG_LIMITS.fileBytes)
      throw new Failure('config-invalid', reason('config.tooLarge', { file }));
    const text = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(readFileSync(file));
    // UTF-16 with no byte order mark passes for UTF-8.
    if (text.includes('\0')) throw new Failure('config-invalid', reason('config.notUtf8', { file }));
    return text;
  } catch (error) {
    if (error instanceof Failure) throw error;
    const notText = errorCode(error) === 'ERR_ENCODING_INVALID_ENCODED_DATA';
    const detail = bareCause(error);
    throw new Failure(
      'config-invalid',
      notText ? reason('config.notUtf8', { file }) : reason('config.unreadable', { file, detail }),
    );
  }
}

/** A stray byte in a comment spoils no variable, so what can be read counts. A folder, such as Python's, holds none. */
function readDotEnv(file: string): Readonly<{ variables: Environment; doubts: readonly Reason[] }> {
  try {
    if (unlessMissing(() => statSync(file).isDirectory(), true)) return { variables: {}, doubts: [] };
    const bytes = readFileSync(file);
    const isText = isUtf8(bytes) && !bytes.includes(0);
    const variables = parseDotEnv(new TextDecoder().decode(bytes));
    return { variables, doubts: isText ? [] : [reason('config.notUtf8', { file })] };
  } catch (error) {
    throw new Failure('config-invalid', reason('config.unreadable', { file, detail: bareCause(error) }));
  }
}

/** Includes must stay inside the config's folder or `OPENCLAW_INCLUDE_ROOTS`. */
export function includeReader(configPath: string, env: Environment, readText = readConfigText): ReadInclude {
  const extraRoots = (env.OPENCLAW_INCLUDE_ROOTS ?? '').split(delimiter).filter(textOf);
  const roots = [dirname(configPath), ...extraRoots.map((root) => expandPath(root, env))].map(realPath);
  return (path, fromFile) => {
    const file = resolve(dirname(fromFile), path);
    if (!roots.some((root) => isInside(root, realPath(file)))) {
      throw new Failure('config-invalid', reason('config.includeOutside', { file }));
    }
    return { file, text: readText(file) };
  };
}

/** From a config that is not valid, where the stores and the gateway are and which agent is the default, if that much is sound. */
function salvage(value: unknown, generation: Generation): Config {
  const { session, agents, gateway } = isRecord(value) ? value : {};
  const store = { session: { store: textOf(isRecord(session) && session.store) } };
  try {
    return parseConfig({ ...store, gateway, agents: { list: isRecord(agents) ? agents.list : undefined } }, generation);
  } catch {
    return parseConfig(store, generation);
  }
}

export function loadConfig(
  homeDir: string,
  { path, away }: Pick<LoadedConfig, 'path' | 'away'>,
  generation: Generation,
  processEnv: Environment,
  lastSound?: Config,
): LoadedConfig {
  const dotEnvPath = join(homeDir, '.env');
  const sources = new Map([path, dotEnvPath].map((file) => [file, fileSignature(file)]));
  const readText = (file: string): string => {
    sources.set(file, fileSignature(file));
    return readConfigText(file);
  };

  let env = processEnv;
  let doubts: readonly Reason[] = [];
  // Until a value has been read, the stores are still where the last sound config put them.
  let value: unknown = lastSound ?? {};
  let unset: readonly Reason[] = [];
  try {
    const dotEnv = readDotEnv(dotEnvPath);
    env = { ...dotEnv.variables, ...processEnv };
    doubts = dotEnv.doubts;
    if (away) throw new Failure('config-invalid', reason('config.away', { file: path }));
    value =
      sources.get(path) === 'missing' ? {} : expandIncludes(readText(path), path, includeReader(path, env, readText));
    env = { ...variablesIn(value), ...env };
    ({ value, warnings: unset } = substituteVariables(value, env));
    const config = parseConfig(value, generation, path);
    const warnings = [...doubts, ...unset, ...ignoredSettings(config)];
    return { path, away, config, problem: null, warnings, env, sources };
  } catch (error) {
    const cause = rootCause(toFailure(error).reason, unset);
    return {
      path,
      away,
      config: salvage(value, generation),
      problem: (unset.includes(cause) && doubts[0]) || cause,
      warnings: [],
      env,
      sources,
    };
  }
}

export function isConfigCurrent({ sources }: LoadedConfig): boolean {
  return [...sources].every(([file, signature]) => fileSignature(file) === signature);
}

import JSON5 from 'json5';
import { Failure } from '../failure';
import { isRecord, own, textOf } from '../values';
import { type Reason, reason } from '../words';

export const CONFIG_LIMITS = { fileBytes: 2 * 1024 * 1024, nesting: 100, includeLevels: 10, includes: 1000 };

/** Gives the file that `path` names when written in `fromFile`. */
export type ReadInclude = (path: string, fromFile: string) => { file: string; text: string };

function invalid(why: Reason): Failure {
  return new Failure('config-invalid', why);
}

/** Most configs are plain JSON, which the built-in parser reads far faster. */
function parseQuickly(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return JSON5.parse(text);
  }
}

export function parseJson5(text: string, file: string): unknown {
  try {
    return parseQuickly(text);
  } catch (error) {
    const { message, lineNumber = 1, columnNumber = 1 } = error as Error & Record<string, number>;
    const character = /invalid character '(.+)'/.exec(message)?.[1];
    const detail = character ? reason('config.unexpected', { character }) : reason('config.endsEarly');
    throw invalid(reason('config.syntax', { file, line: lineNumber, column: columnNumber, detail }));
  }
}

function merge(base: unknown, over: unknown): unknown {
  if (Array.isArray(base) && Array.isArray(over)) return [...base, ...over];
  if (!isRecord(base) || !isRecord(over)) return over;
  const merged = Object.entries(over).map(([key, value]) => [key, merge(own(base, key), value)]);
  return { ...base, ...Object.fromEntries(merged) };
}

/** Parses a config file and replaces each `$include`. Later files, and then sibling keys, win. */
export function expandIncludes(text: string, rootFile: string, read: ReadInclude): unknown {
  let includes = 0;

  function include(path: unknown, file: string, parents: readonly string[], depth: number): unknown {
    if (typeof path !== 'string') throw invalid(reason('config.includeShape', { file }));
    const { includeLevels: levels, includes: files } = CONFIG_LIMITS;
    if (parents.length >= levels || ++includes > files) {
      throw invalid(reason('config.includeLimit', { file, levels, files }));
    }
    const next = read(path.trim(), file);
    if ([...parents, file].includes(next.file)) throw invalid(reason('config.includeCycle', { file: next.file }));
    return expand(parseJson5(next.text, next.file), next.file, [...parents, file], depth);
  }

  function expand(value: unknown, file: string, parents: readonly string[], depth: number): unknown {
    if (depth > CONFIG_LIMITS.nesting) throw invalid(reason('config.tooDeep', { file, limit: CONFIG_LIMITS.nesting }));
    if (Array.isArray(value)) return value.map((item) => expand(item, file, parents, depth + 1));
    if (!isRecord(value)) return value;
    const { $include, ...rest } = value;
    const siblings = Object.entries(rest).map(([key, item]) => [key, expand(item, file, parents, depth + 1)]);
    if ($include === undefined) return Object.fromEntries(siblings);
    const parts = [$include].flat().map((path) => include(path, file, parents, depth));
    if (siblings.length > 0 || parts.length === 0) parts.push(Object.fromEntries(siblings));
    return parts.reduce(merge);
  }

  return expand(parseJson5(text, rootFile), rootFile, [], 0);
}

const VARIABLE = /(\$?)\$\{([A-Z_][A-Z0-9_]*)\}/g;

export type Environment = Readonly<Record<string, string | undefined>>;

export function hasVariable(text: string): boolean {
  return text.search(VARIABLE) >= 0;
}

/** Fills in variables. An unset one stays as it is written, with a warning. */
export function substituteVariables(config: unknown, env: Environment): { value: unknown; warnings: Reason[] } {
  const warnings: Reason[] = [];
  function fill(value: unknown, key: string): unknown {
    if (Array.isArray(value)) return value.map((item, index) => fill(item, `${key}[${index}]`));
    if (isRecord(value)) {
      return Object.fromEntries(
        Object.entries(value).map(([name, item]) => [name, fill(item, key ? `${key}.${name}` : name)]),
      );
    }
    if (typeof value !== 'string') return value;
    return value.replace(VARIABLE, (whole, escaped: string, name: string) => {
      if (escaped) return whole.slice(1);
      if (!env[name]) warnings.push(reason('config.unsetVariable', { name, key }));
      return env[name] || whole;
    });
  }
  return { value: fill(config, ''), warnings };
}

/** A value that is wrong because its variable is unset is put down to the variable. */
export function rootCause(problem: Reason, unset: readonly Reason[]): Reason {
  const key = problem.code === 'config.invalid' && problem.values?.key;
  return unset.find(({ values }) => values?.key === key) ?? problem;
}

/** A secret that can be used: not blank, not an unset variable, and not a reference to a secret store. */
export function usableSecret(value: unknown): string | undefined {
  return typeof value === 'string' && value.trim() && !hasVariable(value) ? value.trim() : undefined;
}

/** OpenClaw takes `{ source: "env", id }`, `$NAME`, and a bare name such as `MOONSHOT_API_KEY`. */
export function variableNamedBy(secret: unknown): string | undefined {
  if (isRecord(secret)) return secret.source === 'env' ? textOf(secret.id) : undefined;
  const [, marked, bare] = /^\$([A-Z_][A-Z0-9_]*)$|^([A-Z][A-Z0-9_]*_(?:KEY|TOKEN))$/.exec(textOf(secret) ?? '') ?? [];
  return marked ?? bare;
}

export function secretFrom(secret: unknown, env: Environment): string | undefined {
  const variable = variableNamedBy(secret);
  return usableSecret(variable ? own(env, variable) : secret);
}

/** The config's `env` block, with its variables under `vars` or directly in it. They are taken as written. */
export function variablesIn(config: unknown): Environment {
  const block = isRecord(config) && isRecord(config.env) ? config.env : {};
  const entries = Object.entries({ ...block, ...(isRecord(block.vars) && block.vars) });
  return Object.fromEntries(entries.flatMap(([name, value]) => (usableSecret(value) ? [[name, String(value)]] : [])));
}

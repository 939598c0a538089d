import { configuredAgentIds, defaultAgentId } from '../config/agents';
import type { Config } from '../config/schema';

export type AutomatedKind = 'cron' | 'hook' | 'subagent' | 'acp' | 'node' | 'heartbeat' | 'probe';
export type KeyKind = 'main' | 'global' | 'direct' | 'group' | 'channel' | 'dashboard' | 'other' | AutomatedKind;

export type ParsedKey = Readonly<{
  /** Absent from bare keys such as `global`. */
  agentId?: string;
  /** The key without `agent:<id>:`. */
  rest: string;
  kind: KeyKind;
  channel?: string;
  accountId?: string;
  /** The person, group, job or hook. */
  id: string;
  thread?: Readonly<{ kind: 'topic' | 'thread'; id: string }>;
}>;

const AUTOMATED: ReadonlySet<KeyKind> = new Set(['cron', 'hook', 'subagent', 'acp', 'node', 'heartbeat', 'probe']);
const PROBE = /^explicit:model-run-([0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})$/;

export function isAutomated(kind: KeyKind): kind is AutomatedKind {
  return AUTOMATED.has(kind);
}

function parseChat(rest: string): Omit<ParsedKey, 'rest'> {
  const suffix = /^(.+?):(thread):(.+)$/.exec(rest) ?? /^(telegram:.+):(topic):([^:]+)$/.exec(rest);
  const thread = suffix ? { kind: suffix[2] as 'topic' | 'thread', id: suffix[3] ?? '' } : undefined;
  const base = suffix?.[1] ?? rest;
  if (base === 'main' || base === 'global') return { kind: base, id: base, thread };

  const [, channel, accountId, kind, id = base] =
    /^(?:([^:]+):(?:([^:]+):)??)??(direct|dm|group|channel):(.+)$/.exec(base) ?? [];
  if (!kind) return { kind: 'other', id: base.replace(/^explicit:/, ''), thread };
  return { kind: kind === 'dm' ? 'direct' : (kind as KeyKind), channel, accountId, id, thread };
}

export function parseKey(key: string): ParsedKey {
  const [, agentId, rest = key] = /^agent:([^:]+):(.+)$/s.exec(key) ?? [];
  const [, prefix, id = ''] = /^(cron|hook|subagent|acp|acp-bridge|node|dashboard):(.*)$/s.exec(rest) ?? [];
  if (/(^|:)heartbeat(:|$)/.test(rest)) return { agentId, rest, kind: 'heartbeat', id: rest };
  if (prefix) return { agentId, rest, kind: prefix === 'acp-bridge' ? 'acp' : (prefix as KeyKind), id };
  const probe = PROBE.exec(rest);
  return probe ? { agentId, rest, kind: 'probe', id: probe[1] ?? '' } : { agentId, rest, ...parseChat(rest) };
}

/** The main (or `global`) session itself, and not a thread of it. */
export function isMainKey(key: string): boolean {
  return key === 'global' || /^agent:[^:]+:main$/.test(key);
}

export function mainKey(config: Config, agentId: string): string {
  return config.session?.scope === 'global' ? 'global' : `agent:${agentId}:main`;
}

/** Keys are lower case, but for the ids of Signal groups and Matrix rooms, where case tells chats apart. */
export function foldKey(key: string): string {
  const [, head, id] = /^((?:agent:[^:]+:)?(?:signal:group|matrix:(?:group|channel)):)(.+)$/i.exec(key.trim()) ?? [];
  return head ? head.toLowerCase() + id : key.trim().toLowerCase();
}

/** The store key for a key that a caller typed, which may be short. */
export function canonicalKey(config: Config, typed: string, agentId = defaultAgentId(config)): string {
  const key = foldKey(typed);
  if (key === 'global' || key === 'unknown') return key;
  if (key === 'main' || (key === 'agent:main:main' && !configuredAgentIds(config).includes('main'))) {
    return mainKey(config, agentId);
  }
  if (!key.startsWith('agent:')) return `agent:${agentId}:${key}`;
  return isMainKey(key) ? mainKey(config, parseKey(key).agentId ?? agentId) : key;
}

/** The session that a typed key means. A store key of `global` no longer names its agent, so the typed one is asked. */
export function sessionNamed(config: Config, typed: string, fallbackAgentId: string): { agentId: string; key: string } {
  const key = canonicalKey(config, typed, fallbackAgentId);
  const written = parseKey(foldKey(typed)).agentId;
  const meansDefault = written === 'main' && !configuredAgentIds(config).includes('main');
  return { agentId: parseKey(key).agentId ?? (meansDefault ? undefined : written) ?? fallbackAgentId, key };
}

export function cronKey(agentId: string, jobId: string): string {
  return `agent:${agentId}:cron:${jobId}`;
}

/** The job's key, for that of one of its runs. Any other stays as it is. */
export function withoutCronRun(key: string): string {
  return key.replace(/(:cron:[^:]+):run:.+$/, '$1');
}

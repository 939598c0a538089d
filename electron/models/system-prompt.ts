import { createHash } from 'node:crypto';
import { statSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { bareCause } from '../../shared/causes';
import { agentConfig, defaultAgentId } from '../../shared/config/agents';
import type { Config } from '../../shared/config/schema';
import { evenShare, openingWithin, textTokens } from '../../shared/models/tokens';
import { firstChars, textOf } from '../../shared/values';
import { type Reason, reason } from '../../shared/words';
import { expandPath } from '../home/location';
import { unlessMissing } from '../store/files';

/** MEMORY.md is private to the operator, and this prompt also serves groups, so it is left out. */
const WORKSPACE_FILES = ['AGENTS.md', 'SOUL.md', 'TOOLS.md', 'IDENTITY.md', 'USER.md', 'HEARTBEAT.md'];
const DEFAULT_FILE_CHARS = 20_000;
const DEFAULT_TOTAL_CHARS = 60_000;
const MAX_FILE_BYTES = 16 * 1024 * 1024;

const INTRODUCTION =
  'You are a personal assistant in a chat. You have no tools here: you cannot read files, browse or run anything, ' +
  'even if earlier turns or the notes below mention tools. Answer in the language of the person who writes to you.';

type InjectedFile = Readonly<{
  name: string;
  path: string;
  missing: boolean;
  rawChars: number;
  injectedChars: number;
  truncated: boolean;
}>;

export type SystemPrompt = Readonly<{
  text: string;
  /** Why each file that could not be read was left out. One bad file must not cost every turn. */
  leftOut: readonly Reason[];
  report: Readonly<{ injectedWorkspaceFiles: readonly InjectedFile[]; [field: string]: unknown }>;
}>;
type PromptRequest = Readonly<{ config: Config; agentId: string; homeDir: string; maxTokens?: number }>;

export function workspaceDir({ config, agentId, homeDir }: PromptRequest): string {
  const isDefault = agentId === defaultAgentId(config);
  const named =
    textOf(agentConfig(config, agentId)?.workspace) ??
    (isDefault ? textOf(config.agents?.defaults?.workspace) : undefined);
  if (!named) return join(homeDir, isDefault ? 'workspace' : `workspace-${agentId}`);
  return expandPath(named, process.env, homeDir);
}

/** Neither is set for a file that is not there. */
type WorkspaceFile = Readonly<{ text?: string; problem?: Reason }>;

const cache = new Map<string, WorkspaceFile & Readonly<{ stamp: string }>>();

function asText(file: string, bytes: Uint8Array): WorkspaceFile {
  try {
    const text = new TextDecoder('utf-8', { fatal: true }).decode(bytes);
    // UTF-16 with no byte order mark passes for UTF-8.
    if (text.includes('\0')) return { problem: reason('workspace.zeroBytes', { file }) };
    return { text: text.replace(/\r\n?/g, '\n').trim() };
  } catch {
    return { problem: reason('workspace.notUtf8', { file }) };
  }
}

/** A turn pays one `stat` for each file, and reads only those that changed. */
async function readWorkspaceFile(file: string): Promise<WorkspaceFile> {
  try {
    const stats = unlessMissing(() => statSync(file, { throwIfNoEntry: false }), undefined);
    if (!stats?.isFile()) return {};
    if (stats.size > MAX_FILE_BYTES) return { problem: reason('workspace.tooLarge', { file }) };
    const stamp = `${stats.ino}:${stats.size}:${stats.mtimeMs}:${stats.ctimeMs}`;
    const known = cache.get(file);
    if (known?.stamp === stamp) return known;
    const read = asText(file, await readFile(file));
    cache.set(file, { stamp, ...read });
    return read;
  } catch (error) {
    return { problem: reason('models.workspaceUnreadable', { file, detail: bareCause(error) }) };
  }
}

/** The report is a row's `systemPromptReport`, less what only the turn knows: its time, session and model. */
export async function buildSystemPrompt(request: PromptRequest): Promise<SystemPrompt> {
  const { bootstrapMaxChars = DEFAULT_FILE_CHARS, bootstrapTotalMaxChars = DEFAULT_TOTAL_CHARS } =
    request.config.agents?.defaults ?? {};
  const dir = workspaceDir(request);
  const read: (WorkspaceFile & Readonly<{ name: string; path: string; allowed: string }>)[] = [];
  let charsLeft = bootstrapTotalMaxChars;
  for (const name of WORKSPACE_FILES) {
    const path = join(dir, name);
    const file = await readWorkspaceFile(path);
    const allowed = firstChars(file.text ?? '', Math.min(bootstrapMaxChars, charsLeft));
    read.push({ ...file, name, path, allowed });
    charsLeft -= allowed.length;
  }

  // In a small window each file keeps its opening, so that a long first one does not cost the others.
  const room = (request.maxTokens ?? Number.POSITIVE_INFINITY) - textTokens(INTRODUCTION);
  const share = evenShare(
    read.map(({ allowed }) => allowed),
    room,
  );
  let context = '';
  const files = read.map(({ name, path, text: whole, allowed }): InjectedFile => {
    const kept = openingWithin(allowed, share);
    const rawChars = whole?.length ?? 0;
    const truncated = kept.length < rawChars;
    if (kept) context += `\n\n## ${name}\n\n${kept}${truncated ? '\n[The rest of this file is left out]' : ''}`;
    return { name, path, missing: whole === undefined, rawChars, injectedChars: kept.length, truncated };
  });
  const leftOut = read.flatMap(({ problem }) => problem ?? []);

  const text = INTRODUCTION + context;
  const report = {
    source: 'run',
    workspaceDir: dir,
    bootstrapMaxChars,
    bootstrapTotalMaxChars,
    systemPrompt: {
      chars: text.length,
      hash: createHash('sha256').update(text).digest('hex'),
      projectContextChars: context.length,
      nonProjectContextChars: INTRODUCTION.length,
    },
    injectedWorkspaceFiles: files,
    skills: { promptChars: 0, entries: [] },
    tools: { listChars: 0, schemaChars: 0, entries: [] },
  };
  return { text, leftOut, report };
}

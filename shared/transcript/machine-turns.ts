import { isRecord, own, textOf } from '../values';

/** What takes a turn when no person does. `session` is another session, and `system` is anything else. */
export const MACHINE_SOURCES = ['heartbeat', 'cron', 'hook', 'session', 'subagent', 'session-start', 'system'] as const;
export type MachineSource = (typeof MACHINE_SOURCES)[number];

/** How OpenClaw's prompts begin, in releases that record nothing else about them. The first that fits counts. */
const OPENINGS: readonly (readonly [MachineSource, RegExp])[] = [
  ['heartbeat', /^\[OpenClaw heartbeat|^Read HEARTBEAT\.md if it exists(?: \(workspace|[\s\S]{0,600}HEARTBEAT_OK)/],
  ['cron', /^\[cron:|^A scheduled (?:reminder has been|cron event was) triggered/],
  ['cron', /^Your previous response was only an acknowledgement and did not complete this cron/],
  ['hook', /^Task: [^\n]{1,200} \| Job ID: |^Job ID: \S{1,80} \| Received: |^SECURITY NOTICE: The following content/],
  [
    'subagent',
    /^\[Subagent Context\]|^A (?:background|subagent) task "[^\n]{0,300}" just [^\n]{1,600}\n\n(?:Findings|Result):/,
  ],
  ['session', /^\[Inter-session message\]|^Agent-to-agent announce step\./],
  ['session-start', /^\[OpenClaw session (?:new|reset)\]|^A new session was started via \/new or \/reset\./],
  ['system', /^\[OpenClaw |^\[System Message\]|^<<<BEGIN_OPENCLAW_INTERNAL_CONTEXT|^OpenClaw runtime context \(/],
  ['system', /^Pre-compaction memory flush\.|^An async command (?:you ran|the user already|did not run)/],
  ['system', /^You are running a boot check\./],
  // The operator can word the heartbeat's prompt, and this line is added to it.
  ['heartbeat', /\nWhen reading HEARTBEAT\.md, use workspace file [^\n]{1,600}\nCurrent time: [^\n]{1,200}/],
];

const SOURCE_BY_TOOL: Readonly<Record<string, MachineSource>> = { heartbeat: 'heartbeat', cron: 'cron', hook: 'hook' };

export function sourceInText(text: string): MachineSource | undefined {
  return OPENINGS.find(([, opening]) => opening.test(text))?.[0];
}

/** Nothing for a person's turn, or for a kind that is not known. */
export function sourceInProvenance(provenance: unknown): MachineSource | undefined {
  if (!isRecord(provenance)) return undefined;
  const tool = textOf(provenance.sourceTool) ?? '';
  if (provenance.kind === 'internal_system') return own(SOURCE_BY_TOOL, tool) ?? 'system';
  if (provenance.kind !== 'inter_session') return undefined;
  const fromSubagent = provenance.sourceRole === 'subagent' || tool.startsWith('subagent');
  return fromSubagent ? 'subagent' : (own(SOURCE_BY_TOOL, tool) ?? 'session');
}

export function cronJobIn(text: string): string | undefined {
  return /^\[cron:([\w-]+)[ \]]/.exec(text)?.[1];
}

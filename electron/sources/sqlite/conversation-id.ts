import { basename } from 'node:path';
import type { EarlierRef } from '../../../shared/api/transcript';
import type { TranscriptName } from './transcript';

/** The conversation that begins after event `from` of a transcript. It keeps this name when a reset closes it. */
export type StretchName = TranscriptName & Readonly<{ agentId: string; from: number }>;

function placeOf({ sessionId, from, archive }: StretchName): string {
  return `${sessionId}~${from + 1}${archive ? `~${archive}` : ''}`;
}

export function stretchId(name: StretchName): string {
  return `${name.agentId}~${placeOf(name)}`;
}

/** A file's name tells a conversation from all others of its agent, here too. */
export function stretchFile(databaseFile: string, name: StretchName): string {
  return `${basename(databaseFile)}#${placeOf(name)}`;
}

/** Nothing, for the name of a conversation that is a file of its own. */
export function stretchNamed(ref: EarlierRef): StretchName | undefined {
  const id = 'file' in ref ? `${ref.agentId}~${ref.file.split('.sqlite#')[1]}` : ref.conversationId;
  const [, agentId, sessionId, first, archive] = /^([^~]+)~([^~]+)~(\d{1,15})(?:~(\w+))?$/.exec(id) ?? [];
  return agentId && sessionId ? { agentId, sessionId, archive, from: Number(first) - 1 } : undefined;
}

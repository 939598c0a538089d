import { type KeyKind, type ParsedKey, parseKey } from '../routing/keys';
import { textOf } from '../values';
import { reason, type Text } from '../words';
import { capitalised } from '../words/word';
import type { SessionRow } from './row';

/** Long generated ids are cut to what tells them apart. */
function shortId(id: string): string {
  return /^[0-9a-f]{8}-[0-9a-f]{4}-/.test(id) || /^[a-z0-9]{24,}$/.test(id) ? id.slice(0, 8) : id;
}

/** `Ana Ruiz (@ana) id:51 topic:4` is "Ana Ruiz". */
export function personInLabel(label: unknown): string | undefined {
  return textOf(
    textOf(label)
      ?.replace(/(^| )(user |channel )?id:.*$/s, '')
      .replace(/ \(@[^()]*\)$/, ''),
  );
}

/** From 2026.8 a webhook's run is stored under a cron key, and only its row says what set it off. */
export function sessionKind({ kind }: ParsedKey, row: SessionRow): KeyKind {
  return kind === 'cron' && textOf(row.hookExternalContentSource) ? 'hook' : kind;
}

function nameFromKey({ kind, id }: ParsedKey): Text {
  if (kind === 'main' || kind === 'global' || kind === 'heartbeat') return reason(`name.${kind}`);
  return kind === 'other' ? id : reason(`name.${kind}`, { id: shortId(id) });
}

/** A key that names no channel, and not its sender either, holds the name that links one person's ids. */
function linkedName({ kind, channel, id }: ParsedKey, { origin }: SessionRow): string | undefined {
  const sender = textOf(origin?.from)?.toLowerCase();
  if (
    kind !== 'direct' ||
    channel ||
    !sender ||
    sender.endsWith(`:${id}`) ||
    !/^\p{L}[\p{L}\p{M} ._'’-]*\d{0,3}$/u.test(id)
  )
    return undefined;
  return id.split(' ').map(capitalised).join(' ');
}

export function sessionName(key: string, row: SessionRow, parsed = parseKey(key)): Text {
  const label = textOf(row.label);
  if (label) return label;
  // A main session's origin is only whoever wrote last, and naming it after them would hide that it is shared.
  const shared = parsed.kind === 'main' || parsed.kind === 'global';
  const known = shared
    ? undefined
    : (textOf(row.subject) ?? linkedName(parsed, row) ?? personInLabel(row.origin?.label) ?? textOf(row.groupChannel));
  const parent = known ?? nameFromKey({ ...parsed, kind: sessionKind(parsed, row) });
  return parsed.thread ? reason(`name.${parsed.thread.kind}`, { parent, id: shortId(parsed.thread.id) }) : parent;
}

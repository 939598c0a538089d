import { errorDetail } from './redact';
import { isRecord, textOf } from './values';
import { type Reason, reason, say, type WordCode } from './words';

/** An error of our own, which can be said in any language. */
export class WordedError extends Error {
  constructor(
    readonly reason: Reason,
    message = say(reason),
  ) {
    super(message);
  }
}

const CAUSES: readonly (readonly [RegExp, WordCode])[] = [
  [/^ENOENT$/, 'cause.missing'],
  [/^(EACCES|EPERM)$/, 'cause.denied'],
  [/^EROFS$/, 'cause.readOnly'],
  [/^(ENOSPC|EDQUOT|EFBIG)$/, 'cause.full'],
  [/^EISDIR$/, 'cause.isFolder'],
  [/^ENOTDIR$/, 'cause.notFolder'],
  [/^(EEXIST|ENOTEMPTY)$/, 'cause.taken'],
  [/^EBUSY$/, 'cause.busy'],
  [/^E[MN]FILE$/, 'cause.tooManyOpen'],
  [/^ELOOP$/, 'cause.loop'],
  [/^ENAMETOOLONG$/, 'cause.longName'],
  [/^EIO$/, 'cause.disk'],
  [/^ECONNREFUSED$/, 'cause.notListening'],
  [/^(ENOTFOUND|EAI_AGAIN)$/, 'cause.unknownHost'],
  [/^E(NET|HOST)UNREACH$/, 'cause.noRoute'],
  [/^ETIMEDOUT$|^UND_ERR_\w+_TIMEOUT$|^TimeoutError$/, 'cause.timedOut'],
  [/^(ECONNRESET|EPIPE|UND_ERR_SOCKET)$/, 'cause.cut'],
  [/CERT|^UNABLE_TO_VERIFY/, 'cause.certificate'],
  [/^EPROTO$|^ERR_SSL_/, 'cause.notSecure'],
];

type Fields = Readonly<Record<string, unknown>>;

/** An error that has crossed from a worker thread has lost its code, but its message begins with it. */
function codeOf({ code, message, name }: Fields): string {
  return textOf(code) ?? /^(E[A-Z]+):/.exec(String(message))?.[1] ?? String(name);
}

/** A temporary file's name means nothing to anyone, so its folder stands for it. */
function placeOf({ dest, path, hostname, address, port }: Fields): string {
  const file = textOf(dest ?? path)?.replace(/[\\/][^\\/]*\.tmp$/, '');
  return file ?? textOf(hostname) ?? (address && port ? `${address}:${port}` : '');
}

/** What the system's code for an error means, if it is one that we know. `place` is the file or host to name. */
export function systemCause(error: unknown, place?: string): Reason | undefined {
  if (!isRecord(error)) return undefined;
  const systemCode = codeOf(error);
  const [, code] = CAUSES.find(([codes]) => codes.test(systemCode)) ?? [];
  if (!code) return systemCause(error.cause, place);
  return reason('cause.coded', { cause: { code }, place: place ?? placeOf(error), systemCode });
}

/** Why something failed, as a clause. Another program's own words are marked as that; a string is what a service said. */
export function causeOf(error: unknown, secrets: readonly (string | undefined)[] = []): Reason {
  if (error instanceof WordedError) return error.reason;
  const detail = errorDetail(error, secrets);
  return systemCause(error) ?? reason(typeof error === 'string' ? 'cause.said' : 'cause.technical', { detail });
}

/** For a sentence that names the file or the host itself. */
export function bareCause(error: unknown): Reason {
  return systemCause(error, '') ?? causeOf(error);
}

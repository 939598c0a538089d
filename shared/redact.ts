import { isRecord } from './values';

const MAX_DETAIL_CHARS = 300;

/** One short line from another program's error, which may well quote the secret that we sent it. */
export function errorDetail(error: unknown, secrets: readonly (string | undefined)[]): string {
  let text = isRecord(error) && typeof error.message === 'string' ? error.message : String(error);
  for (const secret of secrets) if (secret) text = text.replaceAll(secret, '[secret]');
  const line = text
    .replace(/(?<=:\/\/)[^/\s]*@/g, '')
    .replace(/\s+/g, ' ')
    .trim();
  return line.length > MAX_DETAIL_CHARS ? `${line.slice(0, MAX_DETAIL_CHARS)}…` : line;
}

import JSON5 from 'json5';
import { isRecord } from '../../values';
import { isComment, type Node, outline, textAt, tokensOf } from './syntax';

const MASK = '••••••';
const SECRET_WORDS =
  'token|secret|passw|passphrase|credential|authorization|cookie|(?:api|private|access|encrypt)[_-]?key';
const SECRET_KEY = new RegExp(`${SECRET_WORDS}|^(?:key|headers|env|args|proxy)$|(?:webhook|reply)url`, 'i');
const SECRET_IN_COMMENT = new RegExp(`((?:${SECRET_WORDS})\\w{0,20}["']?[ \\t]*[:=][ \\t]*)[^\\r\\n,]+`, 'gi');
const ONLY_A_VARIABLE = /^\$\{[A-Z_][A-Z0-9_]*\}$/;

/** The text under every key that may hold a secret. */
export function secretsIn(value: unknown, secret = false): string[] {
  if (typeof value === 'string') return secret ? [value] : [];
  if (!Array.isArray(value) && !isRecord(value)) return [];
  return Object.entries(value).flatMap(([key, item]) => secretsIn(item, secret || SECRET_KEY.test(key)));
}

function maskAddresses(text: string): string {
  return text.replace(/(:\/\/)[^\s/@"']+@/g, `$1${MASK}@`).replace(/([?&][\w-]+=)[^\s&"']+/g, `$1${MASK}`);
}

/** People comment out their old keys, so anything in a comment that looks like one is hidden too. */
function maskComment(text: string): string {
  const masked = maskAddresses(text).replace(SECRET_IN_COMMENT, `$1${MASK}`);
  return masked.replace(/[\w:+=-]{20,}/g, (run) => (/\d/.test(run) ? MASK : run));
}

/**
 * The file with its secrets hidden, line for line. `known` are the secrets of the whole config, since an included
 * file does not show the key that it hangs from.
 */
export function maskSecrets(text: string, known: ReadonlySet<string>): string {
  const hidden = new Set<number>();
  const visit = (node: Node, secret: boolean): void => {
    for (const { key = '', value } of node.entries) visit(value, secret || SECRET_KEY.test(key));
    if (!/["']/.test(text.charAt(node.start))) return;
    const value = JSON5.parse<string>(textAt(text, node));
    if ((secret || known.has(value)) && value !== '' && !ONLY_A_VARIABLE.test(value)) hidden.add(node.start);
  };
  visit(outline(text), false);

  // A secret may also be part of another value, such as a token in an address.
  const worthHiding = [...known].filter(
    (secret) => secret.length >= 8 && !ONLY_A_VARIABLE.test(secret) && !secret.includes('\n'),
  );
  let end = 0;
  const parts = tokensOf(text).map((token) => {
    const space = text.slice(end, token.start);
    const quote = token.text.charAt(0);
    end = token.end;
    if (hidden.has(token.start)) return space + quote + MASK + token.text.replace(/[^\n]/g, '') + quote;
    const rest = worthHiding.reduce((shown, secret) => shown.replaceAll(secret, MASK), token.text);
    return space + (isComment(token) ? maskComment(rest) : maskAddresses(rest));
  });
  return parts.join('') + text.slice(end);
}

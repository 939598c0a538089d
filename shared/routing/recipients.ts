import { folded, own } from '../values';
import { isAppleChannel, type ReplyRoute, recipientId } from './reply-route';

/** Targets that name a conversation or an alias, and so tell nothing of whose it is. */
const NAMES_NOBODY: Readonly<Record<string, RegExp>> = {
  feishu: /^(chat:|oc_)/i,
  googlechat: /^spaces\//i,
  matrix: /^(room:|[!#])/i,
  msteams: /^(conversation:|19:|a:)/i,
  signal: /^(username|u):/i,
  whatsapp: /@lid$/i,
};

const APPLE_CHAT_NUMBER = /^(chat_?id|chat):|^[0-9a-f]{32}$/i;
/** A direct chat's guid is `<service>;-;<handle>`, and its identifier is the handle. A group's then fits nobody. */
const APPLE_CHAT_NAME = /^((chat_?)?guid:[^;]*;-;|chat_identifier:|chatident(ifier)?:)/i;
const UUID = /^(uuid:)?[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/i;

/** One spelling for a person's id, since a phone number or an address is written in several ways. */
export function plainId(channel: string, id: string): string {
  const bare = folded(id).replace(/^uuid:|^users\/|(:\d+)?@(s\.whatsapp\.net|c\.us)$/g, '');
  const byPhone = isAppleChannel(channel) || channel === 'signal' || channel === 'whatsapp';
  return byPhone && /^\+?[\d\s().-]+$/.test(bare) ? `+${bare.replace(/\D/g, '')}` : bare;
}

/** Whom a direct chat's route leads to; nothing where its target does not tell. */
export function personReached(route: ReplyRoute): string | undefined {
  const { channel, to } = route;
  if (!to || to.startsWith('channel:') || to.startsWith('room:')) return undefined;
  const id = recipientId(route);
  if (!isAppleChannel(channel)) return own(NAMES_NOBODY, channel)?.test(id) ? undefined : id;
  const handle = id.replace(APPLE_CHAT_NAME, '');
  return APPLE_CHAT_NUMBER.test(handle) ? undefined : handle;
}

/** Signal knows one person by a number and by a uuid, and neither tells the other. */
export function areComparable(channel: string, id: string, other: string): boolean {
  return channel !== 'signal' || /^group:/i.test(id) || UUID.test(id) === UUID.test(other);
}

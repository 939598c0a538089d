import { entryTimeMs, messageOf, type TranscriptEntry } from './entry';
import { hasKnownRole, isHumanTurn, type MessageReading, readMessage, wordsOf } from './reading';

const OPENING_CHARS = 160;

export type Glance = Readonly<{
  startedAt: number | null;
  /** The first words of a person's, or else of anyone's. */
  opening: string;
  /** The name of the person whose words those are. */
  openedBy?: string;
  /** The job whose prompt they are. */
  cronJob?: string;
  /** It was read to the end, machines took every turn, and no summary or damaged line may hold a person's words. */
  machinesOnly: boolean;
}>;

type Opening = Pick<Glance, 'opening' | 'openedBy' | 'cronJob'>;

function shortCopy(text: string): string {
  const start = text.trim().slice(0, OPENING_CHARS);
  // Joining copies the words: a slice would keep its whole message in memory.
  return [...start.replace(/\s+/g, ' ').replace(/\p{Surrogate}/u, '')].join('');
}

function openingOf(reading: MessageReading): Opening | undefined {
  const { speaker, sender, cronJob } = reading;
  const opening = shortCopy(wordsOf(reading));
  if (!opening) return undefined;
  return {
    opening,
    ...(speaker === 'person' && sender && { openedBy: shortCopy(sender) }),
    ...(cronJob && { cronJob: shortCopy(cronJob) }),
  };
}

/** What a conversation's first entries tell. It stops at a person's turn, or where a source says that it is `cut`. */
export function glanceOver(oldestFirst: Iterable<TranscriptEntry | 'damaged' | 'cut'>): Glance {
  let startedAt: number | null = null;
  let opening: Opening | undefined;
  let machineSpoke = false;
  let inDoubt = false;
  for (const entry of oldestFirst) {
    if (entry === 'cut') return { startedAt, opening: '', ...opening, machinesOnly: false };
    inDoubt ||= entry === 'damaged' || typeof entry.summary === 'string';
    if (entry === 'damaged') continue;
    startedAt ??= entryTimeMs(entry) ?? null;
    const message = messageOf(entry);
    if (!message) continue;
    const reading = readMessage(message);
    if (reading.speaker === 'person') {
      return { startedAt, opening: '', ...(openingOf(reading) ?? opening), machinesOnly: false };
    }
    opening ??= openingOf(reading);
    machineSpoke ||= message.role === 'user' && reading.speaker === 'machine';
    inDoubt ||= !hasKnownRole(message) || typeof message.summary === 'string';
  }
  return { startedAt, opening: '', ...opening, machinesOnly: machineSpoke && !inDoubt };
}

export function lastHumanTurnIn(newestFirst: Iterable<TranscriptEntry>): number | null {
  for (const entry of newestFirst) if (isHumanTurn(messageOf(entry))) return entryTimeMs(entry) ?? null;
  return null;
}

import type { InboundMessage } from '../../shared/api/chat';
import { DAY_MS, HOUR_MS, MINUTE_MS } from '../../shared/time/units';

export type Chat = Omit<InboundMessage, 'text'>;

/** What is written, what the model answers (nothing, for a command), and the prompt size that it reports. */
export type Exchange = readonly [text: string, reply?: string, promptTokens?: number];

export type Scene = Readonly<{ agoMs: number; chat: Chat; exchanges: readonly Exchange[] }>;

const direct = (channel: string, peerId: string, senderName: string): Chat => ({
  channel,
  chatType: 'direct',
  peerId,
  senderName,
});
const by = (chat: Chat, sender: Chat): Chat => ({ ...chat, senderId: sender.peerId, senderName: sender.senderName });

export const ines = direct('telegram', '48100', 'Inês Carvalho');
const kofi = direct('telegram', '48200', 'Kofi Mensah');
export const lan = direct('telegram', '48300', '陈岚');
export const petra = direct('discord', '720004', 'Petra Novák');
const sam = direct('telegram', '48500', 'Sam Whitlock');
const guest = direct('telegram', '48900', 'Rowan Ellis');
export const customer = direct('whatsapp', '+15550142', 'Noor Haddad');
const regular = direct('whatsapp', '+15550177', 'Mateo Ruiz');
export const bookClub: Chat = { channel: 'telegram', chatType: 'group', peerId: '-100900', chatName: 'Book club' };
const allotment: Chat = {
  channel: 'telegram',
  chatType: 'group',
  peerId: '-100955',
  chatName: 'Allotment',
  threadId: '7',
};
export const workshop: Chat = { channel: 'discord', chatType: 'channel', peerId: '910001', chatName: '#workshop' };

const LISTINGS = Array.from(
  { length: 900 },
  (_, flat) =>
    `Flat ${flat + 1}: sleeps ${2 + (flat % 4)}, ${45 + ((flat * 7) % 90)} a night, ${3 + ((flat * 11) % 25)} minutes on foot from the river, ${flat % 3 ? 'no lift' : 'with a lift'}.`,
).join('\n');

const scene = (agoMs: number, chat: Chat, ...exchanges: Exchange[]): Scene => ({ agoMs, chat, exchanges });

export const PINNED_KEY = 'agent:main:direct:inês';
export const KEPT_KEY = 'agent:main:telegram:group:-100900';
export const HEARTBEAT_TEXT = '[Heartbeat] Does anything need attention?';
export const LOST_TRANSCRIPT_KEY = 'agent:main:hook:rain-gauge';

export const SCENES: readonly Scene[] = [
  scene(52 * DAY_MS, guest, ['Is the spare room free on the 12th?', 'It is, until the 15th. Shall I note it?', 2100]),
  scene(41 * DAY_MS, kofi, ['What size is the rear tyre on the tandem?', 'It takes 40-559, at about 4.5 bar.', 1900]),
  scene(36 * DAY_MS, kofi, ['Remind me what the ferry costs.', 'Six for a return, and bicycles go free.', 1800]),
  scene(
    2 * DAY_MS,
    ines,
    ['Can you keep my grandmother’s recipe? Lemon and olive oil cake.', 'Of course. Tell me the quantities.', 2400],
    [
      '3 eggs, 200 g sugar, 180 ml olive oil, 250 g flour, two lemons.',
      'Kept:\n\n- 3 eggs\n- 200 g sugar\n- 180 ml olive oil\n- 250 g flour\n- 2 lemons\n\nBake for 45 minutes at 175 °C.',
      3100,
    ],
  ),
  scene(30 * HOUR_MS, by(bookClub, kofi), [
    'Which book did we pick for March?',
    'You chose *The Salt Path*, four votes to two.',
    5200,
  ]),
  scene(26 * HOUR_MS, lan, [
    '帮我记一下：周六早上去灯塔看日出。',
    '好的，已记下。周六日出是 7:52，建议 7:15 出发。',
    2600,
  ]),
  scene(20 * HOUR_MS, by(allotment, sam), [
    'When do the broad beans go in?',
    'Late February, 5 cm deep and 20 cm apart.',
    19_800,
  ]),
  scene(8 * HOUR_MS, regular, ['Can you true a wheel by Monday?', 'Yes. Bring it in before noon on Saturday.', 5100]),
  scene(5 * HOUR_MS + 30 * MINUTE_MS, ines, [
    'Is April a good month for Porto?',
    'Mild, at about 18 °C, with some rain.',
    9000,
  ]),
  scene(5 * HOUR_MS, by(workshop, petra), ['Who opens up tomorrow?', 'You do, at 09:00. Sam comes at noon.', 9400]),
  scene(4 * HOUR_MS + 40 * MINUTE_MS, by(bookClub, sam), [
    'How far should we have read?',
    'To the end of part two.',
    10_900,
  ]),
  scene(4 * HOUR_MS + 20 * MINUTE_MS, lan, ['赶海需要带什么？', '雨靴、手套、小铲子和一个水桶。', 8300]),
  scene(4 * HOUR_MS, ines, [
    `Here is every flat that the search found.\n\n${LISTINGS}`,
    'Flats 1, 91 and 181 are the cheapest with a lift.',
    27_000,
  ]),
  scene(3 * HOUR_MS, ines, [
    'Which side of the river should we stay on?',
    'The north: most of it is then on foot.',
    31_000,
  ]),
  scene(2 * HOUR_MS + 30 * MINUTE_MS, by(allotment, kofi), [
    'The water is back on.',
    'Good. Bed 4 needs it most.',
    24_300,
  ]),
  scene(9 * HOUR_MS, sam, [
    'Did the boiler man say Tuesday or Thursday?',
    'Thursday, between 08:00 and 12:00.',
    10_400,
  ]),
  scene(
    3 * HOUR_MS + 22 * MINUTE_MS,
    kofi,
    ['/new wren Help me plan Sunday’s ride.', 'Gladly. How far, and how hilly?', 4200],
    [
      'About 60 km, flat, with a café half way.',
      'Take the estuary path to the old mill: **58 km**, with 140 m of climbing.',
      13_900,
    ],
  ),
  scene(
    2 * HOUR_MS,
    by(workshop, petra),
    [
      'Here is the whole parts inventory. What are we short of?',
      'Brake pads, 11-speed chains and 28 mm tubes.',
      36_000,
    ],
    ['And the supplier’s price list. Who is cheapest?', 'The second supplier, by about 8% on this order.', 57_000],
    ['/compact', 'The workshop is short of brake pads, chains and tubes. The second supplier is cheapest.'],
    ['Order ten of each, then.', 'I have drafted the order: ten pads, ten chains and ten tubes.', 14_500],
  ),
  scene(95 * MINUTE_MS, customer, ['Is my bicycle ready?', 'Yes, it is ready. We are open until 18:00.', 3300]),
  scene(80 * MINUTE_MS, lan, ['明天的潮汐怎么样？', '明天 06:41 高潮，12:58 低潮。适合中午去赶海。', 12_700]),
  scene(64 * MINUTE_MS, by(bookClub, ines), [
    'Can we move the meeting to Friday?',
    'Friday at 19:30 suits everyone so far.',
    17_200,
  ]),
  scene(58 * MINUTE_MS, by(bookClub, kofi), [
    'Friday works. I will bring soup.',
    'Noted: Friday, 19:30, and Kofi brings soup.',
    21_600,
  ]),
  scene(41 * MINUTE_MS, petra, [
    'What torque for a carbon seatpost clamp?',
    'Usually 5 Nm, with assembly paste. Check the mark on the clamp.',
    27_500,
  ]),
  scene(
    22 * MINUTE_MS,
    ines,
    [
      'I am planning five days in Porto in April. Here are my notes.',
      'Read them. You have three fixed dates and two free days.',
      37_000,
    ],
    [
      'These are the train times and the flat’s house rules.',
      'The 09:12 arrives before check-in, so leave your bags at São Bento.',
      43_500,
    ],
    [
      'And the guidebook chapter. What fits the free days?',
      'The Douro valley by train on one, and the coast at Foz on the other.',
      49_000,
    ],
    ['/dock-discord'],
    [
      'Perfect. Put it all in one list?',
      '| Day | Plan |\n|---|---|\n| Mon | Arrive, Ribeira |\n| Tue | Douro valley |\n| Wed | Serralves |\n| Thu | Foz, by tram |\n| Fri | Market, fly home |',
      55_150,
    ],
  ),
];

/** Runs that no person began. The old ones are what a cleanup finds. */
export const HOOK_CALLS = [
  { agoMs: 47 * DAY_MS, name: 'old-shop', text: 'Order 1042 was paid.', reply: 'Order 1042 is paid, and can be sent.' },
  {
    agoMs: 38 * DAY_MS,
    name: 'doorbell-test',
    text: 'Ring at the side door.',
    reply: 'Someone rang at the side door.',
  },
  { agoMs: 6 * DAY_MS, name: 'rain-gauge', text: '14 mm overnight.', reply: 'No need to water today.' },
  {
    agoMs: 5 * HOUR_MS,
    name: 'backup',
    text: 'Nightly backup: 0 errors.',
    reply: 'The backup finished with no errors.',
  },
] as const;

export const CRON_JOB = {
  id: 'morning-brief',
  name: 'Morning brief',
  schedule: '30 7 * * *',
  message: 'Write the morning brief.',
};
export const WEEKLY_JOB = {
  id: 'stock-check',
  name: 'Stock check',
  schedule: '0 17 * * 5',
  message: 'Which parts are running low?',
};
export const CRON_RUNS = [
  { agoMs: 33 * HOUR_MS, reply: 'Dry and cold, 4 °C. High tide at 05:02. Two repairs are due.' },
  { agoMs: 9 * HOUR_MS, reply: 'Showers after noon, 7 °C. High tide at 05:50. The boiler is serviced on Thursday.' },
] as const;

import { bookClub, type Chat, customer, ines, lan, petra, workshop } from './story';

export type Topic = Readonly<{ chat: Chat; exchanges: readonly (readonly [text: string, reply: string])[] }>;

/** What the same people talked about in the weeks before the story begins. */
export const TOPICS: readonly Topic[] = [
  {
    chat: ines,
    exchanges: [
      ['Draft a polite note to the landlord about the damp.', 'Here is a short one, with the dates that you gave me.'],
      ['What can I cook with leeks, rice and one egg?', 'A leek pilaf, with the egg fried on top.'],
      ['Summarise this insurance letter for me.', 'The premium rises by 6%. You can cancel until the 20th.'],
      ['Find three evenings for a choir rehearsal.', 'Tuesday the 9th, Thursday the 11th or Monday the 15th.'],
      ['Check my translation of the programme notes.', 'Two tenses needed changing. The rest reads well.'],
      ['How much did I spend on trains this month?', 'Eleven tickets, and 143 in all.'],
      ['Turn these notes into a packing list.', 'Done: 24 things, in four groups.'],
    ],
  },
  {
    chat: workshop,
    exchanges: [
      ['Which repairs have waited longest?', 'The blue tourer, for nine days: its hub is on order.'],
      ['Write up this week’s jobs for the ledger.', 'Fourteen jobs, of which three are still unpaid.'],
      [
        'Compare these two quotes for a wheel jig.',
        'The dearer one includes calibration, and so is cheaper in a year.',
      ],
      ['Make a rota for the holiday week.', 'Everyone has two days off, and nobody opens up twice running.'],
      ['What did we charge for a full service last spring?', '65, or 80 with new cables.'],
    ],
  },
  {
    chat: lan,
    exchanges: [
      ['把这封邮件翻译成英文。', '已翻译，语气保持正式。'],
      ['这周末适合晒被子吗？', '周六晴，湿度低，适合。'],
      ['帮我整理一下这份会议记录。', '共三项决定、五项待办，已按负责人分组。'],
      ['推荐一条两小时的海边步道。', '从旧码头走到北岬，约七公里。'],
    ],
  },
  {
    chat: bookClub,
    exchanges: [
      ['Give us five questions about the first part.', 'Here are five, from the plainest to the most open.'],
      ['Who has not hosted yet this year?', 'Only Sam and Petra.'],
      ['Remind us what happened in chapter four.', 'They lose the tent, and decide to walk on all the same.'],
    ],
  },
  {
    chat: customer,
    exchanges: [
      ['How much is a new rear light, fitted?', '24 for the battery kind, and 41 with a dynamo cable.'],
      ['Can I leave it with you over the weekend?', 'Yes, at no charge.'],
      ['The gears slip on hills. Is that serious?', 'Most likely a worn chain. Bring it in, and we will measure it.'],
    ],
  },
  {
    chat: petra,
    exchanges: [
      ['What spoke length for this rim and hub?', '292 mm on the left, and 290 on the drive side.'],
      ['Word a reminder for an unpaid invoice.', 'Here is a friendly one, and a firmer one for next week.'],
      ['Which grease is safe on carbon?', 'None: use assembly paste.'],
    ],
  },
];

export const BRIEFS = [
  'Bright and still, 6 °C. Nothing is due today.',
  'Wind from the west, 9 °C. One repair is due.',
  'Fog until ten, 3 °C. The bins go out tonight.',
];

/** It stays in the main session, where every heartbeat pays for it again. */
export const CATALOGUE = {
  asked: 'Read the whole supplier catalogue, so that you know it.',
  text: Array.from(
    { length: 2400 },
    (_, line) => `Part ${4100 + line}: in stock, ${3 + (line % 47)}.50 each, box of ${2 + (line % 9)}`,
  ).join('\n'),
  reply: 'I have read it: 2,400 parts.',
};

export const RUNAWAY = {
  chat: workshop,
  daysAgo: 4,
  calls: 64,
  asked: 'Check every invoice of the year against the bank statements.',
  reply: 'I could not match invoice 0417, and have stopped trying.',
};

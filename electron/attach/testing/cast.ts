// The sessions of the recorded gateways.

export const MAIN = 'agent:main:main';
export const ANA = 'agent:main:telegram:direct:11';
export const TOMAS = 'agent:main:telegram:direct:12';
export const HOOK = 'agent:main:hook:deploys';
export const NOTES = 'agent:work:notes';
export const SCRAP = 'agent:work:scrap';

type Message = readonly [key: string, text: string];

export const OPENING: readonly Message[] = [
  [MAIN, 'Good morning'],
  [HOOK, 'Build 41 is out'],
  [NOTES, 'Order more rope'],
  [SCRAP, 'Testing'],
  [ANA, 'My cat is called Fig'],
  [ANA, 'She is three'],
];

export const HAPPENINGS = {
  'Tomás writes': [TOMAS, 'Is the ferry running?'],
  'a note is added': [NOTES, 'And a lantern'],
} as const satisfies Record<string, Message>;
export type Happening = keyof typeof HAPPENINGS;

/** Everything unprotected is due for cleanup at once, and the gateway's own maintenance only warns. */
export const SESSION_RULES = {
  dmScope: 'per-channel-peer',
  identityLinks: { ana: ['telegram:11', 'discord:21'] },
  resetTriggers: ['/new', '/reset'],
  maintenance: { mode: 'warn', pruneAfter: '1s' },
};

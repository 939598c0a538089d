export const CHAT_SERVICES = ['telegram', 'discord'] as const;
export type ChatService = (typeof CHAT_SERVICES)[number];

/** All that differs between services in their settings and in who gets in. A new one has to answer every question. */
export type ServiceProfile = Readonly<{
  /** What its config calls the token, the table of groups or servers, their parts, and who may speak in one. */
  token: 'botToken' | 'token';
  rooms: 'groups' | 'guilds';
  places: 'topics' | 'channels';
  people: 'allowFrom' | 'users';
  /** Where the first bot's token may be instead. */
  variable: string;
  /** Our own key for its API's address, where OpenClaw's config has no `apiRoot` for it. */
  ownApiRoot: 'discordApiRoot' | null;
  /** OpenClaw takes `groupAllowFrom` under it. */
  hasGroupList: boolean;
  /** Who may speak in a listed room that has no list of people. */
  roomWithoutList: 'direct-list' | 'every-member';
  /** What a room's list means when it is empty. */
  emptyRoomList: 'nobody' | 'no-list';
  /** A place that its room does not list, where the room lists others. */
  unlistedPlace: 'follows-room' | 'refused';
  /** The `*` room's `requireMention` also holds for listed rooms that do not say. */
  sharesMentionRule: boolean;
}>;

export const SERVICES: Readonly<Record<ChatService, ServiceProfile>> = {
  telegram: {
    token: 'botToken',
    rooms: 'groups',
    places: 'topics',
    people: 'allowFrom',
    variable: 'TELEGRAM_BOT_TOKEN',
    ownApiRoot: null,
    hasGroupList: true,
    roomWithoutList: 'direct-list',
    emptyRoomList: 'nobody',
    unlistedPlace: 'follows-room',
    sharesMentionRule: true,
  },
  discord: {
    token: 'token',
    rooms: 'guilds',
    places: 'channels',
    people: 'users',
    variable: 'DISCORD_BOT_TOKEN',
    ownApiRoot: 'discordApiRoot',
    hasGroupList: false,
    roomWithoutList: 'every-member',
    emptyRoomList: 'no-list',
    unlistedPlace: 'refused',
    sharesMentionRule: false,
  },
};

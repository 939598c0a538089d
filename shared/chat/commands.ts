import { allowedModels, type ModelChoice, takeModelWord } from '../config/models';
import type { Config } from '../config/schema';
import { linkedPeople } from '../routing/links';
import { textOf } from '../values';
import { type Reason, reason } from '../words';

export type ChatCommand =
  | Readonly<{ name: 'reset'; model?: ModelChoice; prompt: string }>
  | Readonly<{ name: 'soft-reset'; prompt: string }>
  | Readonly<{ name: 'dock'; channel: string }>
  | Readonly<{ name: 'compact'; instructions: string }>
  | Readonly<{ name: 'status' | 'context' | 'help' | 'stop' | 'start' }>;

/** What follows a leading word, or nothing if the text does not start with it as a whole word. */
function after(text: string, word: string): string | undefined {
  if (text.slice(0, word.length).toLowerCase() !== word.toLowerCase()) return undefined;
  const rest = text.slice(word.length);
  return /^($|[\s:])/.test(rest) ? rest.replace(/^:/, '').trim() : undefined;
}

/** Custom triggers are added to `/new` and `/reset`, which always work. */
function resetTriggers(config: Config): string[] {
  return [
    ...new Set(['/new', '/reset', ...(config.session?.resetTriggers ?? []).flatMap((each) => textOf(each) ?? [])]),
  ];
}

function dockChannels(config: Config): string[] {
  return [...new Set(linkedPeople(config).flatMap(({ ids }) => ids.flatMap(({ channel }) => channel ?? [])))];
}

/** Telegram ends a command at a hyphen or a dot, so a tap on `/dock-discord` would send `/dock`. */
export function tappable(name: string): string {
  return name.startsWith('/dock-') ? name.replace(/[.-]/g, '_') : name;
}

export function parseCommand(config: Config, agentId: string, message: string): ChatCommand | undefined {
  const text = message.trim();
  const soft = after(after(text, '/reset') ?? '', 'soft');
  if (soft !== undefined) return { name: 'soft-reset', prompt: soft };
  for (const trigger of resetTriggers(config).sort((a, b) => b.length - a.length)) {
    const rest = after(text, trigger);
    if (rest !== undefined) return { name: 'reset', ...takeModelWord(allowedModels(config, agentId), rest) };
  }

  const typed = /^\/dock[-_]([a-z0-9][\w.-]*)$/i.exec(text)?.[1]?.toLowerCase();
  if (typed) {
    const channels = dockChannels(config);
    const tapped = channels.find((channel) => tappable(`/dock-${channel}`) === `/dock_${typed}`);
    return { name: 'dock', channel: channels.includes(typed) ? typed : (tapped ?? typed) };
  }
  // A link to a Telegram bot may add one word.
  if (/^\/start( [\w-]{1,64})?$/i.test(text)) return { name: 'start' };
  const instructions = after(text, '/compact');
  if (instructions !== undefined) return { name: 'compact', instructions };
  const name = /^\/(status|help|stop)$|^\/(context)(?:\s+(?:list|detail))?$/i.exec(text)?.slice(1).join('');
  return name ? { name: name.toLowerCase() as 'status' | 'context' | 'help' | 'stop' } : undefined;
}

/** These are about the turn that is running, and would be of no use after it. */
export function overtakesTurn(command: ChatCommand | undefined): boolean {
  return command?.name === 'stop' || command?.name === 'status';
}

/** For `/help` and for completion in the window. */
export function availableCommands(config: Config, canDock = true): { name: string; description: Reason }[] {
  const channels = canDock ? dockChannels(config) : [];
  return [
    ...resetTriggers(config).map((name) => ({
      name,
      description: reason(name === '/new' ? 'command.new' : 'command.reset'),
    })),
    { name: '/status', description: reason('command.status') },
    { name: '/stop', description: reason('command.stop') },
    { name: '/context list', description: reason('command.context') },
    { name: '/compact', description: reason('command.compact') },
    ...channels.map((channel) => ({ name: `/dock-${channel}`, description: reason('command.dock', { channel }) })),
    { name: '/help', description: reason('command.help') },
  ];
}

/** `name` has no slash. */
export type MenuCommand = Readonly<{ name: string; description: Reason; takesText: boolean }>;

/** The commands whose names both Telegram's and Discord's menus take. */
export function menuCommands(config: Config): MenuCommand[] {
  return availableCommands(config).flatMap(({ name: written, description }) => {
    const name = /^\/([a-z0-9_]{1,32})(?: list)?$/.exec(tappable(written))?.[1];
    return name ? { name, description, takesText: ['new', 'compact'].includes(name) } : [];
  });
}

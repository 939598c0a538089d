import {
  type API,
  type APIApplicationCommandInteractionDataOption,
  type APIInteraction,
  ApplicationCommandOptionType,
  ApplicationCommandType,
  InteractionType,
  MessageFlags,
} from '@discordjs/core';
import type { MenuCommand } from '../../shared/chat/commands';
import { reason, say } from '../../shared/words';
import type { DiscordMessage } from './discord-message';

function argumentsIn(options: readonly APIApplicationCommandInteractionDataOption[] = []): string[] {
  return options.flatMap((option) =>
    'value' in option ? String(option.value) : [option.name, ...argumentsIn(option.options)],
  );
}

/** Slash commands stay with a bot for good, so those that OpenClaw registered are still in its menu. */
export class SlashCommands {
  private commands: readonly MenuCommand[] = [];

  constructor(private readonly api: API) {}

  /** Adds those that the bot lacks. It changes none, so that OpenClaw finds its own as it left them. */
  async offer(applicationId: string, commands: readonly MenuCommand[]): Promise<void> {
    this.commands = commands;
    const { applicationCommands } = this.api;
    const present = (await applicationCommands.getGlobalCommands(applicationId)).map(({ name }) => name);
    const text = {
      type: ApplicationCommandOptionType.String,
      name: 'text',
      description: say(reason('command.text')),
    } as const;
    for (const { name, description, takesText } of commands.filter((each) => !present.includes(each.name))) {
      await applicationCommands.createGlobalCommand(applicationId, {
        name,
        description: say(description),
        description_localizations: { 'zh-CN': say(description, 'zh') },
        options: takesText ? [text] : [],
      });
    }
  }

  /**
   * Takes a command as if it had been typed, so that its answer goes the way of any other. Discord wants a sign within
   * three seconds, which only the sender sees, and which is then taken back.
   */
  async answer(interaction: APIInteraction, take: (message: DiscordMessage) => Promise<void>): Promise<void> {
    if (interaction.type !== InteractionType.ApplicationCommand) return;
    const { id, token, application_id, data, member, user = member?.user, guild_id, channel } = interaction;
    if (data.type !== ApplicationCommandType.ChatInput || !user) return;
    const { interactions } = this.api;
    const flags = MessageFlags.Ephemeral;
    if (!this.commands.some(({ name }) => name === data.name) && !/^dock[-_]/.test(data.name)) {
      return interactions.reply(id, token, { content: say(reason('say.unknownCommand', { name: data.name })), flags });
    }
    const content = [`/${data.name}`, ...argumentsIn(data.options)].join(' ');
    const message = {
      id,
      guild_id,
      channel_id: channel.id,
      author: user,
      member,
      content,
      mentions: [],
      attachments: [],
    };
    await Promise.all([interactions.defer(id, token, { flags }), take(message)]);
    await interactions.deleteReply(application_id, token);
  }
}

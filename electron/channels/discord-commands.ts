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
import { LANGUAGES, type Language, reason, say } from '../../shared/words';
import type { DiscordMessage } from './discord-message';

function argumentsIn(options: readonly APIApplicationCommandInteractionDataOption[] = []): string[] {
  return options.flatMap((option) =>
    'value' in option ? String(option.value) : [option.name, ...argumentsIn(option.options)],
  );
}

/** Slash commands stay with a bot for good, so those that OpenClaw registered are still in its menu. */
export class SlashCommands {
  private commands: readonly MenuCommand[] = [];
  private language: Language = 'en';

  constructor(private readonly api: API) {}

  /** Adds those that the bot lacks, and rewords ours. OpenClaw finds its own as it left them. */
  async offer(applicationId: string, commands: readonly MenuCommand[], language: Language): Promise<void> {
    this.commands = commands;
    this.language = language;
    const { applicationCommands } = this.api;
    const present = await applicationCommands.getGlobalCommands(applicationId);
    const isDue = ({ name, description }: MenuCommand): boolean => {
      const found = present.find((each) => each.name === name);
      return !found || LANGUAGES.some((other) => other !== language && found.description === say(description, other));
    };
    const text = {
      type: ApplicationCommandOptionType.String,
      name: 'text',
      description: say(reason('command.text'), language),
    } as const;
    for (const { name, description, takesText } of commands.filter(isDue)) {
      // This replaces a command of the same name.
      await applicationCommands.createGlobalCommand(applicationId, {
        name,
        description: say(description, language),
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
      return interactions.reply(id, token, {
        content: say(reason('say.unknownCommand', { name: data.name }), this.language),
        flags,
      });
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

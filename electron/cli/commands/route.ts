import { type Command, Option } from 'commander';
import type { ResetStatus } from '../../../shared/lifecycle/next-reset';
import { CHAT_TYPES, type ChatType } from '../../../shared/routing/address';
import { reason, say } from '../../../shared/words';
import { printable, printError, printResult } from '../output';
import { withBackend } from '../run';

type RouteFlags = Readonly<{
  channel: string;
  peer: string;
  chatType: ChatType;
  account?: string;
  thread?: string;
  sender?: string;
  room?: string;
}>;

/** A reset's reason names only the clock that runs out first. */
function bothClocks({ cause, mode, atHour, idleMinutes }: ResetStatus): string[] {
  if (!cause || mode !== 'daily' || !idleMinutes) return [];
  return [`         ${say(reason('reset.bothClocks', { hour: atHour, minutes: idleMinutes }))}`];
}

export function addRoute(program: Command): void {
  program
    .command('route')
    .description('show which session a message would go to, and why; writes nothing')
    .requiredOption('--channel <name>', 'such as telegram')
    .requiredOption('--peer <id>', 'the sender of a direct message, else the group')
    .addOption(new Option('--chat-type <type>').choices(CHAT_TYPES).default('direct'))
    .option('--account <id>', "which of the channel's accounts")
    .option('--thread <id>', 'a topic or thread')
    .option('--sender <id>', 'who wrote, in a Feishu group')
    .option('--room <id>', 'the room of a Matrix direct message')
    .action((_, command: Command) =>
      withBackend<RouteFlags>(command, async (backend, flags) => {
        const { json, channel, peer, chatType, account, thread, sender, room } = flags;
        const address = {
          channel,
          peerId: peer,
          chatType,
          accountId: account,
          threadId: thread,
          senderId: sender,
          roomId: room,
        };
        const { sessionKey, agentId, agentReason, keyReason, dropped, reset, session, sessionUnknown } =
          await backend.call('sessions.route', address);
        const result = {
          sessionKey,
          agentId,
          reason: `${say(agentReason)} ${say(keyReason)}`,
          dropped,
          exists: session !== null,
          reset: { ...reset, reason: say(reset.reason) },
        };
        await printResult(json, result, () =>
          [
            `Agent    ${agentId}`,
            `         ${say(agentReason)}`,
            `Session  ${dropped ? 'none' : `${sessionKey}${session || sessionUnknown ? '' : ' (would be new)'}`}`,
            `         ${say(keyReason)}`,
            `Reset    ${result.reset.reason}`,
            ...bothClocks(reset),
          ].map(printable),
        );
        if (sessionUnknown) printError(sessionUnknown);
      }),
    );
}

import { randomBytes } from 'node:crypto';
import { rm, utimes } from 'node:fs/promises';
import type { Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import * as z from 'zod';
import type { GroupMove, OwnChannels } from '../../shared/access/own-settings';
import type { Backend } from '../../shared/api';
import { DEFAULT_PORT } from '../../shared/api/serve';
import { Failure } from '../../shared/failure';
import { textOf } from '../../shared/values';
import { reason } from '../../shared/words';
import { Channels } from '../channels/channels';
import { ownChannelsFile } from '../channels/own-settings';
import type { Home } from '../home/home';
import { OwnFile, ownPath } from '../home/own-file';
import { SERVING_FILE } from '../home/ownership';
import { AutoMaintenance } from '../maintenance/automatic';
import { preloadModels } from '../models/servers';
import { within } from '../net/retry';
import { realPath, replaceFile } from '../store/files';
import { ownStartTime, readLockFile } from '../store/processes';
import { FORMAT_VERSION } from '../store/versioned-lines';
import type { Transaction } from '../store/write-queue';
import { type Gateway, STOP_GRACE_MS } from './gateway';
import { listen } from './http/server';
import { Scheduler } from './scheduler';

const LAST_ANSWERS_MS = 200;
const LAST_DELIVERIES_MS = STOP_GRACE_MS + 2000;

const newToken = (): string => randomBytes(32).toString('base64url');

export function tokenFile(home: Home): OwnFile<{ token?: string }> {
  return new OwnFile(home.dir, 'token.json', z.object({ token: z.string().optional() }));
}

/** A generated token is kept, so that a bridge goes on working after a restart. */
async function apiToken(tx: Transaction, home: Home): Promise<string> {
  const file = tokenFile(home);
  const known = textOf(home.loaded.env.TIDEWATCH_TOKEN) ?? textOf(file.read().token);
  const token = known ?? newToken();
  if (!known) await file.update(tx, () => ({ token }));
  return token;
}

/** Opens the port, and tells other Tidewatches where it is. */
async function claimHome(
  tx: Transaction,
  gateway: Gateway,
  backend: Backend,
  port: number | undefined,
): Promise<Server> {
  const { home, records } = gateway;
  // Another Tidewatch may have begun just before we took the lock.
  await home.refresh();
  if (home.writeRefusal) throw new Failure('read-only', home.writeRefusal);
  records.backlog.refresh();
  for (const queue of [records.backlog.inbox, records.backlog.outbox])
    await queue.removeLeftovers(tx).catch(home.report);
  const crashedHere = readLockFile(ownPath(home.dir, SERVING_FILE))?.home === realPath(home.dir);
  await gateway.owed.closeEarlier({ crashedHere }).catch(home.report);

  const token = newToken();
  const parts = { gateway, backend, tokens: [await apiToken(tx, home), token] };
  const server = await listen(parts, port === undefined ? [DEFAULT_PORT, 0] : [port]);
  home.serving = { port: (server.address() as AddressInfo).port, token };
  const owner = { version: FORMAT_VERSION, pid: process.pid, startTime: ownStartTime, home: realPath(home.dir) };
  try {
    await replaceFile(ownPath(home.dir, SERVING_FILE), JSON.stringify({ ...owner, ...home.serving }));
  } catch (error) {
    home.serving = null;
    server.close();
    throw error;
  }
  return server;
}

function channelsFor({ home, activity, language, inbox, outbox }: Gateway): Channels {
  const ownFile = ownChannelsFile(home.dir);
  const statusChanged = (): void => {
    home.stateChanged.send();
    home.emit('setup.changed', null);
  };
  return new Channels({
    config: () => home.soundConfig,
    ownSettings: () => ownFile.read(),
    env: () => home.soundEnv,
    language: () => language.current,
    nowMs: () => home.clock.nowMs(),
    receive: (sent, insistence) => inbox.insist(sent, insistence),
    synced: () => outbox.wake(),
    refused: ({ senderName, senderId, reason: why, channel }) =>
      activity.add('refused', reason('access.refused', { sender: senderName || senderId, why }), undefined, {
        channel,
      }),
    statusChanged,
    groupMoved(move) {
      const others = (saved: OwnChannels): GroupMove[] =>
        (saved.movedGroups ?? []).filter(({ from }) => from !== move.from);
      const noted = (saved: OwnChannels): OwnChannels => ({ ...saved, movedGroups: [...others(saved), move] });
      home.emit('home.trouble', reason('channel.groupMovedAlert', { name: move.name ?? move.from }));
      inbox.keepTrying(() =>
        home.write((tx) => ownFile.update(tx, noted), { despiteConfig: true }).then(statusChanged),
      );
    },
  });
}

export type Serving = Readonly<{ channels: Channels; stop(): Promise<void> }>;

/** Starts all that runs only on the operator's word: HTTP, channels, cron, heartbeat and automatic maintenance. */
export async function startServing(gateway: Gateway, backend: Backend, port: number | undefined): Promise<Serving> {
  const { home, records, inbox, outbox } = gateway;
  await records.stores.refreshed();
  const maintenance = new AutoMaintenance(gateway.source, (outcome) => gateway.activity.add('maintenance', outcome));
  const server = await home.write((tx) => claimHome(tx, gateway, backend, port));

  const channels = channelsFor(gateway);
  gateway.outlets = {
    canDeliver: (channel) => channels.canDeliver(channel),
    showTyping: (route) => channels.showTyping(route),
    afterWrite: (store, key) => maintenance.afterWrite(store, key),
  };
  const scheduler = new Scheduler(gateway, () => maintenance.sweepCronRuns());
  // A config that is broken for a moment, as while it is being typed, leaves the channels as they are.
  const followConfig = async (): Promise<void> => (home.loaded.problem ? undefined : channels.sync());
  const stopFollowing = home.configChanged.listen(() => followConfig().catch(home.report));
  const stopTranslating = gateway.language.changed.listen(() => channels.offerCommands());
  await followConfig().catch(home.report);
  // Replies that waited go ahead of those to the messages that waited.
  await outbox.start((delivery) => channels.deliver(delivery));
  inbox.startServing();
  setImmediate(() => preloadModels().catch(home.report));
  home.stateChanged.send();

  // Intake ends first, and the channels last, since turns in flight still have replies to send.
  async function stop(): Promise<void> {
    stopFollowing();
    stopTranslating();
    scheduler.stop();
    await utimes(ownPath(home.dir, SERVING_FILE), new Date(), new Date()).catch(() => {});
    const answered = new Promise((resolve) => server.close(resolve));
    inbox.stopServing();
    const drained = gateway.lanes.drain(STOP_GRACE_MS);
    // A reply that a service is slow to confirm ends only when its channel does.
    await within(
      LAST_DELIVERIES_MS,
      drained.then(() => outbox.stop()),
    );
    await Promise.all([outbox.stop(), channels.stop(), maintenance.stop(), drained]);
    gateway.outlets = undefined;
    await records.journals.flush().catch(home.report);
    // The last answers get a moment to leave. Event streams never end by themselves.
    await within(LAST_ANSWERS_MS, answered);
    server.closeAllConnections();
    await rm(ownPath(home.dir, SERVING_FILE), { force: true }).catch(home.report);
    home.serving = null;
    home.stateChanged.send();
  }
  return { channels, stop };
}

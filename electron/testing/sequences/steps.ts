import { existsSync, readFileSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { mayRewindTo } from '../../../shared/context/rewind';
import { attempt } from '../../../shared/failure';
import { isMainKey } from '../../../shared/routing/keys';
import { transcriptName } from '../../../shared/sessions/file-names';
import type { SessionRow } from '../../../shared/sessions/row';
import type { SessionView } from '../../../shared/sessions/view';
import { DAY_MS } from '../../../shared/time/units';
import { ownPath } from '../../home/own-file';
import { folderState } from '../../maintenance/testing/aged-home';
import { namesIn } from '../../store/files';
import { type Ledger, ownerOfChat } from './ledger';
import { type Channel, chatOf, notesIn, PEOPLE, type Person, type Rules, until, type World } from './world';

// One thing that a person, the operator or the machine does. A step that has nothing to act on does nothing.

async function sessionAt({ backend }: World, index: number): Promise<SessionView | undefined> {
  const chats = (await backend.call('sessions.list', {})).filter(({ automated }) => !automated);
  return chats[index % chats.length];
}

async function notesOf({ backend }: World, key: string): Promise<number[]> {
  const { items } = await backend.call('transcript.page', { conversation: { key }, limit: 1000 });
  return items.flatMap((item) => (item.kind === 'message' ? item.parts.flatMap(({ text }) => notesIn(text)) : []));
}

async function rowOf({ backend }: World, key: string): Promise<SessionRow | undefined> {
  const detail = await attempt(() => backend.call('sessions.detail', { key }));
  return detail.ok ? detail.value.row : undefined;
}

/** `meanwhile` has the message posted, and may keep something away while it is. */
export async function write(
  ledger: Ledger,
  world: World,
  person: Person,
  wanted: Channel,
  meanwhile = (post: () => Promise<void>): Promise<void> => post(),
): Promise<void> {
  // A bridge's own call waits out a few retries, which would only make the test slow.
  const channel = ledger.down.size > 0 ? 'telegram' : wanted;
  const address = { channel, chatType: 'direct', peerId: PEOPLE[person][channel] } as const;
  const { key, continues, reply } = await world.backend.call('sessions.next', { source: 'person', ...address });
  const history = continues ? await notesOf(world, key) : [];
  const [chat, ownChat] = [reply.route ? chatOf(reply.route) : '', `${channel} ${address.peerId}`];

  const docked = ledger.dockPromises.get(`${key} ${person}`);
  if (docked) expect(chat, 'what Dock said').toBe(docked === 'own' ? ownChat : `${docked} ${PEOPLE[person][docked]}`);
  const restored = ledger.restorePromises.get(key);
  if (restored) expect(continues, 'what Restore said').toBe(restored);
  if (ledger.kept.has(key)) expect(continues, 'what Keep said').toBe(ledger.kept.get(key));

  const note = ledger.newNote();
  const text = `note-${note};`;
  await meanwhile(async () => {
    if (channel === 'telegram') world.telegram.post({ from: Number(address.peerId), text });
    else expect(await world.post('/v1/messages', { ...address, text })).toBe(200);
  });
  expect(await world.seenWith(note), 'what the model was given').toEqual([...history, note]);
  expect(await notesOf(world, key), 'the session that it reached').toEqual([...history, note]);
  if (!isMainKey(key)) {
    const others = history.filter((each) => (ledger.confirmed.get(each) ?? person) !== person);
    expect(others, "other people's words in a session of one's own").toEqual([]);
  }
  ledger.confirmed.set(note, person);
  ledger.owed.set(note, { chat, people: [person], ...(person === 'tom' && ledger.down.size > 0 && { ownChat }) });
}

export async function compose(ledger: Ledger, world: World, index: number): Promise<void> {
  const { key = 'main' } = (await sessionAt(world, index)) ?? {};
  const note = ledger.newNote();
  await world.backend.call('chat.post', { key, text: `note-${note};` });
  ledger.confirmed.set(note, undefined);
  await world.seenWith(note);
}

export type Naming = Readonly<{ person?: Person; channel?: Channel }>;

export async function callWebhook(ledger: Ledger, world: World, { person, channel }: Naming): Promise<void> {
  const naming = { channel, to: person && PEOPLE[person][channel ?? 'telegram'] };
  const predicted = await attempt(() =>
    world.backend.call('sessions.next', { source: 'hook', name: 'bank', ...naming }),
  );
  const note = ledger.newNote();
  expect(await world.post('/hooks/bank', { message: `note-${note};`, ...naming })).toBe(predicted.ok ? 200 : 400);
  if (!predicted.ok) return;
  ledger.confirmed.set(note, undefined);
  await world.seenWith(note);
  const { route } = predicted.value.reply;
  if (person || channel) expect(route, 'a webhook that names anything is answered').not.toBeNull();
  if (!route) return;
  // Half a name is nobody's. With none, it is whomever the table shows for the main session.
  const main = (await world.backend.call('sessions.list', {})).find(({ key }) => isMainKey(key));
  const meant = channel || person ? person : main?.route && ownerOfChat(chatOf(main.route));
  ledger.owed.set(note, { chat: chatOf(route), people: meant ? [meant] : [] });
}

export function passTime(ledger: Ledger, world: World, ms: number): void {
  // Once is enough for rows to age out. Twice, and cleanup could rightly erase their archives.
  const isLong = ms > 30 * DAY_MS;
  world.clock.time += isLong && ledger.hasAged ? DAY_MS : ms;
  ledger.hasAged ||= isLong;
  ledger.overtake();
}

export async function changeRules(ledger: Ledger, world: World, rules: Rules): Promise<void> {
  // What waits for an id that is unlinked is rerouted or held, which has a test of its own.
  ledger.rules = ledger.down.size > 0 ? { ...rules, tomLinked: ledger.rules.tomLinked } : rules;
  world.writeRules(ledger.rules);
  ledger.overtake();
}

/** With `thenFrom`, the person writes from there at once, before another step can overtake what was promised. */
export async function dock(ledger: Ledger, world: World, index: number, thenFrom: Channel | null): Promise<void> {
  const offers = [];
  for (const { key } of await world.backend.call('sessions.list', {})) {
    const { targets } = (await world.backend.call('sessions.detail', { key })).dock;
    offers.push(...targets.filter(({ current }) => !current).map((offer) => ({ key, offer })));
  }
  const { key, offer } = offers[index % offers.length] ?? {};
  if (!key || !offer) return;
  const { person, route } = offer;
  const { docked, instead } = await world.backend.call('sessions.dock', { key, person, channel: route.channel });
  expect(docked, 'what the dialog said').toBe(!offer.undocks);
  ledger.dockPromises.delete(`${key} ${person}`);
  if (!instead) ledger.dockPromises.set(`${key} ${person}`, docked ? (route.channel as Channel) : 'own');
  const after = (await world.backend.call('sessions.detail', { key })).dock.targets;
  expect(
    after.some((each) => each.person === person && each.undocks),
    'a dock can be ended',
  ).toBe(docked);
  if (thenFrom) await write(ledger, world, person as Person, thenFrom);
}

function filesNamed({ files }: World, names: readonly (string | undefined)[]): Map<string, string> {
  const paths = names.flatMap((name) => (name ? join(files.sessionsDir(), name) : []));
  return new Map(paths.filter((path) => existsSync(path)).map((path) => [path, readFileSync(path, 'utf8')]));
}

export async function reset(ledger: Ledger, world: World, index: number): Promise<void> {
  const { key } = (await sessionAt(world, index)) ?? {};
  if (!key) return;
  const row = await rowOf(world, key);
  const files = filesNamed(world, [row && transcriptName(row)]);
  const { undoId = '', sessionId, archive } = await world.backend.call('sessions.reset', { key });
  ledger.overtake(key);
  ledger.switches.push({ undoId, key, sessionId, needs: archive, row, files });
}

export async function restore(ledger: Ledger, world: World, index: number): Promise<void> {
  const { conversations } = await world.backend.call('archive.list', {});
  const owned = conversations.filter(({ owner, automated }) => owner && !automated);
  const { owner, sessionId = '', file } = owned[index % owned.length] ?? {};
  if (!owner) return;
  const { key } = owner;
  const row = await rowOf(world, key);
  const files = filesNamed(world, [row && transcriptName(row), file]);
  const { undoId = '', archive } = await world.backend.call('archive.restore', { key, sessionId, file });
  ledger.overtake(key);
  ledger.restorePromises.set(key, sessionId);
  ledger.switches.push({ undoId, key, sessionId, needs: archive, row, files });
}

export async function keep(ledger: Ledger, world: World, index: number): Promise<void> {
  const { key } = (await sessionAt(world, index)) ?? {};
  if (!key) return;
  const { sessionId } = await world.backend.call('sessions.keep', { key });
  // A dock that had lapsed with its conversation holds again.
  ledger.overtake(key);
  ledger.kept.set(key, sessionId);
}

export async function rewind(ledger: Ledger, world: World, index: number): Promise<void> {
  const { key, busy } = (await sessionAt(world, index)) ?? {};
  if (!key || busy) return;
  const { items } = await world.backend.call('transcript.page', { conversation: { key }, limit: 1000 });
  const targets = items.filter(mayRewindTo);
  const target = targets[index % targets.length];
  if (!target) return;
  const [row, notes] = [await rowOf(world, key), await notesOf(world, key)];
  const files = filesNamed(world, [row && transcriptName(row)]);
  const { undoId = '', sessionId } = await world.backend.call('sessions.rewind', { key, itemId: target.id });
  const [note = 0] = notesIn(target.parts[0]?.text ?? '');
  expect(await notesOf(world, key), 'what a rewind leaves').toEqual(notes.slice(0, notes.indexOf(note)));
  const wasKept = ledger.kept.has(key);
  ledger.overtake(key);
  if (wasKept) ledger.kept.set(key, sessionId);
  const { conversations } = await world.backend.call('archive.list', { session: { key } });
  const needs =
    conversations.find((each) => each.sessionId === row?.sessionId && each.cause === 'rewound')?.file ?? null;
  ledger.switches.push({ undoId, key, sessionId, needs, row, files });
}

export async function undo(ledger: Ledger, world: World): Promise<void> {
  const switched = ledger.switches.pop();
  if (!switched) return;
  const { undoId, key, sessionId, needs, row, files } = switched;
  const stands = (await rowOf(world, key))?.sessionId === sessionId && (!needs || filesNamed(world, [needs]).size > 0);
  const undone = await attempt(() => world.backend.call('sessions.undo', { undoId }));
  if (!stands) return expect(undone).toMatchObject({ error: { code: 'conflict' } });
  expect(undone.ok || undone.error.message).toBe(true);
  expect(await rowOf(world, key), 'the row after Undo').toEqual(row);
  for (const [path, text] of files) expect(readFileSync(path, 'utf8'), 'a file after Undo').toBe(text);
  ledger.overtake(key);
}

export async function cleanUp(ledger: Ledger, world: World, thenUndo: boolean): Promise<void> {
  const { backend, files } = world;
  const state = async (): Promise<unknown> => {
    // The journal is folded into the store on a timer, so a draft of the store can be there at any moment.
    const fileNames = (): string[] => files.fileNames().filter((name) => !name.startsWith('sessions.json'));
    const transcripts = folderState({ fileNames, sessionsDir: () => files.sessionsDir() });
    // A row does not count a reply during its first attempt, which can begin at any moment too. The queues hold it.
    const rows = (await backend.call('sessions.list', {})).map(({ backlog: _, ...row }) => row);
    const owed = ['inbox', 'outbox'].flatMap((queue) =>
      namesIn(ownPath(files.dir, queue)).filter((name) => name.endsWith('.jsonl')),
    );
    return [transcripts, rows, owed.sort()];
  };
  if (!existsSync(files.storePath())) return;
  const before = await state();
  const { planId } = await backend.call('cleanup.preview', {});
  const { tally } = await backend.call('cleanup.apply', { planId });
  if (!thenUndo) return ledger.overtake();
  if (tally.rows + tally.erased > 0) await backend.call('cleanup.undo', {});
  expect(await state(), 'the home after a cleanup is undone').toEqual(before);
}

/** Whatever the outage has left marked is sent again, as the operator would. */
export async function setChannel(ledger: Ledger, world: World, channel: Channel, down: boolean): Promise<void> {
  const { backend } = world;
  world.setDown(channel, down);
  if (down) return void ledger.down.add(channel);
  ledger.down.delete(channel);
  await backend.call('setup.reconnect', {});
  await until(`nothing waits for ${channel}`, () => {
    const waiting = Object.entries(world.files.snapshot()).filter(([name]) => /outbox.*\.jsonl$/.test(name));
    const replies = waiting.map(([name, text]) => ({
      id: /(\d+-[\w-]+)\.jsonl$/.exec(name)?.[1] ?? '',
      ...JSON.parse(text),
    }));
    const here = replies.filter(({ route }) => route.channel === channel);
    const marked = here.find(({ state }) => state === 'failed');
    return marked ? backend.call('chat.resend', marked).then(() => false) : here.length === 0;
  });
}

export type Away = 'config' | 'store' | 'home';

export async function writeWhileAway(ledger: Ledger, world: World, person: Person, what: Away): Promise<void> {
  const { files, backend, model } = world;
  const path = { config: join(files.dir, 'openclaw.json'), store: files.storePath(), home: files.dir }[what];
  if (!existsSync(path)) return;
  await write(ledger, world, person, 'telegram', async (post) => {
    const asked = model.requests.length;
    let heard = false;
    const stop = backend.subscribe(({ name }) => {
      heard ||= name === (what === 'home' ? 'setup.changed' : 'home.trouble');
    });
    renameSync(path, `${path}.away`);
    try {
      await post();
      await until('the message is held up, or answered', () => heard || model.requests.length > asked);
      expect([model.requests.length, existsSync(path)], `while the ${what} is away`).toEqual([asked, false]);
    } finally {
      stop();
      renameSync(`${path}.away`, path);
    }
  });
}

export async function restart(ledger: Ledger, world: World): Promise<void> {
  await world.backend.close();
  await world.start();
  ledger.switches = [];
}

import fc from 'fast-check';
import { expect, it } from 'vitest';
import { conversationsIn } from './stretches';

const isReset = (id) => id.startsWith('reset');

/** Plays out what OpenClaw can do to three sessions that began as one. A transcript is a list of event ids. */
function familyAfter(steps) {
  const family = [{ key: 'a', createdAt: 0, isCurrent: true, ids: ['said at first'] }];
  for (const [n, { act, key, from, share }] of steps.entries()) {
    const current = family.find((each) => each.key === key && each.isCurrent);
    if (act === 'said' || act === 'reset') current?.ids.push(`${act} ${n}`);
    else if (current) current.isCurrent = false;
    if (act !== 'fork') continue;
    const { ids } = family[from % family.length];
    family.push({ key, createdAt: n + 1, isCurrent: true, ids: ids.slice(0, 1 + (share % ids.length)) });
  }
  return family.map((transcript) => {
    const marks = transcript.ids.map((id, seq) => ({ id, seq, atMs: 0 }));
    const resets = marks.filter(({ id }) => isReset(id));
    const stretches = [-1, ...resets.map(({ seq }) => seq)].map((from, index) => {
      const messages = marks.slice(from + 1, resets[index]?.seq);
      return { from, closedBy: resets[index], lastMessage: messages.at(-1), said: messages.map(({ id }) => id) };
    });
    return { ...transcript, stretches };
  });
}

it('loses no message and no current conversation, and lists no reset or unclosed stretch twice', () => {
  const step = fc.record({
    act: fc.constantFrom('said', 'said', 'reset', 'fork', 'fork', 'delete'),
    key: fc.constantFrom('a', 'b', 'c'),
    from: fc.nat(),
    share: fc.nat(),
  });
  const property = fc.property(fc.array(step, { maxLength: 30, size: 'max' }), (steps) => {
    const family = familyAfter(steps);
    const placed = conversationsIn(family, ({ ids }, id) => (ids.includes(id) ? ids.indexOf(id) : undefined));
    const everythingSaid = new Set(family.flatMap(({ ids }) => ids.filter((id) => !isReset(id))));
    expect(new Set(placed.flatMap(({ stretch }) => stretch.said))).toEqual(everythingSaid);
    expect(placed.filter(({ isCurrent }) => isCurrent)).toHaveLength(
      family.filter(({ isCurrent }) => isCurrent).length,
    );
    const ends = placed.flatMap(({ isCurrent, stretch }) =>
      isCurrent ? [] : (stretch.closedBy ?? stretch.lastMessage).id,
    );
    expect(ends).toEqual([...new Set(ends)]);
  });
  fc.assert(property, { seed: 12, numRuns: 500 });
});

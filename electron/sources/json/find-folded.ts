import type { Trail } from '../../../shared/search/prefilter';

const BACKSLASH = 0x5c;
/** After a backslash, JSON's line breaks and the like. */
const ESCAPE_LETTERS = Buffer.from('bfnrt');
const ADDRESS_START = Buffer.from('](');
const EVERY_PLACE = -1;

/** The offsets at which a trail may lie: at least one in every line that holds it. */
export type TrailFinder = (bytes: Buffer) => number[];

/** Two steps backwards at once, by a pair of bytes. Neither holds where a backslash comes before the pair. */
type PairTables = Readonly<{
  /** The state that the pair leaves, of every place. */
  leaves: Int32Array;
  /** The places of which it leaves something. */
  takes: Int32Array;
}>;

function pairTables(placesOf: Int32Array, passable: Int8Array): PairTables {
  const [leaves, takes] = [new Int32Array(2 ** 16), new Int32Array(2 ** 16)];
  for (let first = 0; first < 256; first++) {
    const [firstPlaces, firstPasses] = [placesOf[first] as number, passable[first << 8] as number];
    const firstTakes = (firstPlaces << 1) | firstPasses;
    for (let last = 0; last < 256 && firstTakes !== 0; last++) {
      const lastPasses = passable[(last << 8) | first] as number;
      const state = (placesOf[last] as number) | lastPasses;
      leaves[(first << 8) | last] = ((state >> 1) & firstPlaces) | (state & firstPasses);
      takes[(first << 8) | last] = ((firstTakes & (placesOf[last] as number)) << 1) | (firstTakes & lastPasses);
    }
  }
  return { leaves, takes };
}

/** The end of the first window of `length` bytes, from the one that ends at `from`, that its last bytes do not rule out. */
function leap(view: DataView, from: number, length: number, { leaves, takes }: PairTables): number {
  const size = view.byteLength;
  let end = from;
  if (length > 5) {
    for (; end < size; end += length - 3) {
      const four = view.getInt32(end - 3);
      if ((leaves[four & 0xffff] as number) & (takes[four >>> 16] as number)) break;
      if (((four >>> 16) & 0xff) === BACKSLASH || view.getUint8(end - 4) === BACKSLASH) break;
    }
  } else if (length > 2) {
    while (end < size && leaves[view.getUint16(end - 1)] === 0 && view.getUint8(end - 2) !== BACKSLASH)
      end += length - 1;
  }
  return end;
}

/**
 * Each bit of a state is a place in the trail that the bytes read so far could have reached. Reading backwards from
 * where a match would end soon leaves none, and so leaps most of the trail's length at a time (the BNDM search).
 */
export function foldedFinder({ places, fillers }: Pick<Trail, 'places' | 'fillers'>): TrailFinder {
  const { length } = places;
  const placesOf = new Int32Array(256);
  places.forEach((bytes, place) => {
    for (const byte of bytes) placesOf[byte] = (placesOf[byte] as number) | (1 << place);
  });
  // By a byte and the one before it: all bits set if it can be passed over.
  const passable = new Int8Array(2 ** 16);
  for (const byte of fillers) passable.fill(EVERY_PLACE, byte << 8, (byte + 1) << 8);
  for (const byte of ESCAPE_LETTERS) passable[(byte << 8) | BACKSLASH] = EVERY_PLACE;

  const passes = (bytes: Buffer, at: number): number =>
    passable[((bytes[at] as number) << 8) | (at > 0 ? (bytes[at - 1] as number) : 0)] as number;
  const stepBack = (state: number, bytes: Buffer, at: number): number =>
    ((state >> 1) & (placesOf[bytes[at] as number] as number)) | (state & passes(bytes, at));

  const pairs = pairTables(placesOf, passable);

  /** The earliest start, from `floor` on, of a match that would reach as far as `end`. */
  function earliestStart(bytes: Buffer, floor: number, end: number): number {
    let at = end;
    for (let state = EVERY_PLACE; at >= floor; at--) {
      state = stepBack(state, bytes, at);
      if (state === 0) break;
    }
    return at + 1;
  }

  /** Reads on from `start`, past `end`, until no match is under way. */
  function readOn(bytes: Buffer, start: number, end: number, found: number[]): number {
    let at = start;
    for (let state = 0; at < bytes.length && (at <= end || state !== 0); at++) {
      state = (((state << 1) | 1) & (placesOf[bytes[at] as number] as number)) | (state & passes(bytes, at));
      if (state >> (length - 1)) {
        found.push(at);
        return bytes.indexOf('\n', at) + 1 || bytes.length;
      }
    }
    return at;
  }

  /** A link's address can hold anything, so a trail that is under way where one begins is let through. */
  function leadsUpTo(bytes: Buffer, end: number): boolean {
    for (let state = EVERY_PLACE, at = end; state !== 0 && at >= 0; at--) {
      if ((state >> 1) & (placesOf[bytes[at] as number] as number) & 1) return true;
      state = stepBack(state, bytes, at);
    }
    return false;
  }

  return (bytes) => {
    const found: number[] = [];
    const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    for (let from = 0; ; ) {
      const end = leap(view, from + length - 1, length, pairs);
      if (end >= bytes.length) break;
      from = end - length + 1;
      const start = earliestStart(bytes, from, end);
      from = start > from ? start : readOn(bytes, start, end, found);
    }
    for (let at = bytes.indexOf(ADDRESS_START); at >= 0; at = bytes.indexOf(ADDRESS_START, at + 1)) {
      if (!leadsUpTo(bytes, at - 1)) continue;
      found.push(at);
      at = (bytes.indexOf('\n', at) + 1 || bytes.length) - 1;
    }
    return found;
  };
}

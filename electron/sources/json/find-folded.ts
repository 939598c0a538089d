/** Sets the bit that tells an ASCII letter's cases apart. Other bytes get confused too, which only lets more through. */
const FOLD = 0x20;

/**
 * A test of whether bytes may hold `needle`, of 2 to 255 bytes, in any ASCII case. This is Horspool's search on pairs
 * of bytes: it leaps most of the needle's length at a time, where V8's regular expressions look at nearly every byte.
 */
export function foldedFinder(needle: Uint8Array): (bytes: Uint8Array) => boolean {
  const last = needle.length - 1;
  const pairEndingAt = (bytes: Uint8Array, at: number): number =>
    (((bytes[at - 1] as number) | FOLD) << 8) | (bytes[at] as number) | FOLD;
  const leaps = new Uint8Array(2 ** 16).fill(last);
  for (let at = 1; at <= last; at++) leaps[pairEndingAt(needle, at)] = last - at;

  return (bytes) => {
    for (let end = last; end < bytes.length; ) {
      const leap = leaps[pairEndingAt(bytes, end)] as number;
      if (leap === 0) {
        let at = 0;
        while (at < last && ((bytes[end - last + at] as number) | FOLD) === ((needle[at] as number) | FOLD)) at++;
        if (at === last) return true;
      }
      end += leap || 1;
    }
    return false;
  };
}

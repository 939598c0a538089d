const THREAD_MARK = / › (?!.* › )/;
/** What a restore adds to the label of a copy, in either language. */
const COPY_MARK = / ?[(（][^()（）]*\d{4}-\d\d-\d\d.\d\d:\d\d[^()（）]*[)）]$/;

/** A name, and the end that tells it from its like: a group's topic, or the mark of a copy. Most have no such end. */
export function splitName(whole: string, isLabel: boolean): readonly [start: string, end: string] {
  const at = whole.search(isLabel ? COPY_MARK : THREAD_MARK);
  return at > 0 ? [whole.slice(0, at), whole.slice(at)] : [whole, ''];
}

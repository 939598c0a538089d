import { jsonOf } from '../../shared/values';

/**
 * Most of a row is two lists in its prompt report, which rows of one agent and kind of chat have in common. Parsing
 * each form of them once saves half of the time and memory that a store takes.
 */
const SHARED_MEMBERS = ['injectedWorkspaceFiles', 'tools'];
const MAX_FORMS = 16;
const INDENT = '\n      ';
const CLOSERS: Readonly<Record<string, string>> = { '[': `${INDENT}]`, '{': `${INDENT}}` };

/** Takes a list's place while the rest is parsed. No row can hold it by chance. */
const STAND_IN = `${Math.random()}${Math.random()}`;

type Form = Readonly<{ bytes: Buffer; value: unknown }>;
type Member = Readonly<{ name: string; opening: Buffer; forms: Form[] }>;

function formAt(row: Buffer, start: number, { forms }: Member): Form | undefined {
  const known = forms.find(({ bytes }) => bytes.compare(row, start, Math.min(start + bytes.length, row.length)) === 0);
  if (known) return known;
  const closer = CLOSERS[row.toString('latin1', start, start + 1)];
  const end = closer && row[start + 1] === 0x0a ? row.indexOf(closer, start) : -1;
  if (!closer || end < 0) return undefined;
  const bytes = row.subarray(start, end + closer.length);
  const form = { bytes, value: jsonOf(bytes.toString()) };
  if (form.value === undefined) return undefined;
  if (forms.unshift(form) > MAX_FORMS) forms.pop();
  return form;
}

/** Parses as `JSON.parse` does, but equal lists in the rows that it is given become one object. */
export function rowParser(): (row: Buffer) => unknown {
  const members = SHARED_MEMBERS.map(
    (name): Member => ({ name, opening: Buffer.from(`${INDENT}"${name}": `), forms: [] }),
  );
  return (row) => {
    const shared: [name: string, value: unknown][] = [];
    let text = '';
    let taken = 0;
    for (const member of members) {
      const at = row.indexOf(member.opening, taken);
      const start = at + member.opening.length;
      const form = at < 0 ? undefined : formAt(row, start, member);
      if (!form) continue;
      shared.push([member.name, form.value]);
      text += `${row.toString('utf8', taken, start)}"${STAND_IN}"`;
      taken = start + form.bytes.length;
    }
    const parsed = JSON.parse(text + row.toString('utf8', taken));
    const report = parsed?.systemPromptReport;
    // Indentation only suggests where a member is. The stand-in proves it.
    if (shared.some(([name]) => report?.[name] !== STAND_IN)) return JSON.parse(row.toString());
    for (const [name, value] of shared) report[name] = value;
    return parsed;
  };
}

import JSON5 from 'json5';
import { Failure } from '../../failure';
import { reason } from '../../words';
import { type Environment, expandIncludes, type ReadInclude, substituteVariables } from '../expand';
import { type ConfigEdit, sameValue, valueAt } from './edits';
import { addEntry, removeEntry, replaceValue } from './splice';
import { applyStep, type Path, type Step, stepsToward } from './steps';
import { styleOf } from './style';
import { type Entry, type Node, outline, textAt } from './syntax';

export type ConfigSource = Readonly<{ file: string; text: string; read: ReadInclude; env: Environment }>;

export type EditedConfig = Readonly<{
  /** Every file that the config is made of, changed or not. */
  files: readonly Readonly<{ file: string; before: string; after: string }>[];
  /** The whole config with its includes expanded and its variables as written, before and after. */
  before: unknown;
  after: unknown;
}>;

type ValueLocation = Readonly<{ file: string; node: Node }>;
type Slot = ValueLocation & Readonly<{ entry: Entry }>;

/** The config's files while they are being edited. */
class Draft {
  readonly originals = new Map<string, string>();
  private readonly texts = new Map<string, string>();
  private readonly outlines = new Map<string, Node>();

  constructor(private readonly source: ConfigSource) {
    this.originals.set(source.file, source.text);
  }

  text(file: string): string {
    return this.texts.get(file) ?? this.originals.get(file) ?? '';
  }

  private readonly read: ReadInclude = (path, fromFile) => {
    const { file, text } = this.source.read(path, fromFile);
    if (!this.originals.has(file)) this.originals.set(file, text);
    return { file, text: this.text(file) };
  };

  expand(): unknown {
    return expandIncludes(this.text(this.source.file), this.source.file, this.read);
  }

  private root(file: string): ValueLocation {
    const node = this.outlines.get(file) ?? outline(this.text(file));
    this.outlines.set(file, node);
    return { file, node };
  }

  private write(file: string, text: string): void {
    this.texts.set(file, text);
    this.outlines.delete(file);
  }

  /** What is merged into this value, in order: the files that it includes, then its own keys. */
  private layers(place: ValueLocation): ValueLocation[] {
    const { file, node } = place;
    const include = node.entries.findLast(({ key }) => key === '$include');
    if (!include) return [place];
    const paths = [JSON5.parse<string | string[]>(textAt(this.text(file), include.value))].flat();
    const included = paths.flatMap((path) => this.layers(this.root(this.read(path.trim(), file).file)));
    return node.entries.length > 1 || included.length === 0 ? [...included, place] : included;
  }

  private static slots(parents: readonly ValueLocation[], name: string | number): Slot[] {
    const all = parents.flatMap((parent) => parent.node.entries.map((entry) => ({ ...parent, entry })));
    return typeof name === 'number' ? all.slice(name, name + 1) : all.filter(({ entry }) => entry.key === name);
  }

  /** The layers that count for the value at `path`: a later one of another kind hides all before it. */
  private placesAt(path: Path): ValueLocation[] {
    let places = this.layers(this.root(this.source.file));
    for (const name of path) {
      const slots = Draft.slots(places, name).filter(({ node }, index, all) => all[index + 1]?.node !== node);
      const layers = slots.flatMap(({ file, entry }) => this.layers({ file, node: entry.value }));
      places = layers.slice(layers.findLastIndex(({ node }) => node.kind !== layers.at(-1)?.node.kind) + 1);
    }
    return places;
  }

  private set(path: Path, value: unknown): void {
    const name = path.at(-1) ?? '';
    const existing = this.placesAt(path).at(-1);
    const parent = this.placesAt(path.slice(0, -1)).at(-1);
    const target = existing ?? (parent?.node.kind === (typeof name === 'number' ? 'array' : 'object') && parent);
    if (!target) {
      this.set(path.slice(0, -1), { [name]: value });
      return;
    }
    const text = this.text(target.file);
    const style = styleOf(text, this.root(target.file).node);
    const key = typeof name === 'string' ? name : undefined;
    this.write(
      target.file,
      existing ? replaceValue(text, target.node, value, style) : addEntry(text, target.node, key, value, style),
    );
  }

  /** A key goes from every layer, or the value that it was hiding would come back. */
  private remove(path: Path): void {
    const name = path.at(-1) ?? '';
    const [slot] = Draft.slots(this.placesAt(path.slice(0, -1)), name);
    if (!slot) return;
    this.write(slot.file, removeEntry(this.text(slot.file), slot.node, slot.entry));
    if (typeof name === 'string') this.remove(path);
  }

  take({ path, value }: Step): void {
    if (value === undefined) this.remove(path);
    else this.set(path, value);
  }
}

/** Makes each edit in the file that holds its value, changing no other byte. */
export function editConfigFiles(source: ConfigSource, edits: readonly ConfigEdit[]): EditedConfig {
  const draft = new Draft(source);
  const before = draft.expand();
  let expected = before;
  for (const { path, value } of edits) {
    const written = valueAt(expected, path);
    for (const step of stepsToward(
      path,
      { written, resolved: substituteVariables(written, source.env).value },
      value,
    )) {
      draft.take(step);
      expected = applyStep(expected, step);
    }
  }
  // A file that is included in two places, for one, cannot change in just one of them.
  const after = draft.expand();
  if (!sameValue(after, expected))
    throw new Failure('refused', reason('configEdit.sideEffects', { file: source.file }));
  const files = [...draft.originals].map(([file, text]) => ({ file, before: text, after: draft.text(file) }));
  return { files, before, after };
}

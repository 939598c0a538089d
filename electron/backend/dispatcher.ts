import type { Operation } from '../../shared/api/operation';
import { Failure, parseInput } from '../../shared/failure';
import { own } from '../../shared/values';
import { reason } from '../../shared/words';
import { type Domain, domains } from '../operations/handlers';
import type { OwnHome } from '../operations/own-home';
import type { Reading } from '../operations/reading';

/** Each table's own type has checked it against the contract. Here a handler is only looked up by name. */
type HandlerTable = Readonly<Record<string, (input: never) => unknown>>;

type DomainModule = Readonly<{
  operations: Readonly<Record<string, Operation>>;
  readHandlers?(reading: Reading): HandlerTable;
  ownHandlers?(own: OwnHome): HandlerTable | Promise<HandlerTable>;
}>;

/** Gives the handlers of a domain's operations other than its reads. */
export type Writer = (domain: DomainModule) => HandlerTable | Promise<HandlerTable> | undefined;

function unknownOperation(name: string): Failure {
  return new Failure('not-found', reason('call.unknown', { name }));
}

export function parseCall(operations: Readonly<Record<string, Operation>>, name: string, input: unknown): unknown {
  const operation = own(operations, name);
  if (!operation) throw unknownOperation(name);
  return parseInput<unknown>(operation.input, input);
}

function made<Key, Value>(cache: Map<Key, Value>, key: Key, make: () => Value): Value {
  if (!cache.has(key)) cache.set(key, make());
  return cache.get(key) as Value;
}

/** Hands each call to its handler: a read to the source, and anything else to the writer. */
export class Dispatcher {
  private readonly reads = new Map<Reading, Map<Domain, HandlerTable | undefined>>();
  private readonly writes = new Map<Domain, ReturnType<Writer>>();

  constructor(private readonly writer: Writer) {}

  /** Checks the name and the input, and gives back the call, ready to be made. */
  async prepare(reading: Reading, name: string, input: unknown): Promise<() => unknown> {
    const prefix = name.split('.')[0] as Domain;
    if (!Object.hasOwn(domains, prefix)) throw unknownOperation(name);
    const domain: DomainModule = await domains[prefix]();
    const parsed = parseCall(domain.operations, name, input);
    const reads = made(this.reads, reading, () => new Map<Domain, HandlerTable | undefined>());
    const handler =
      made(reads, prefix, () => domain.readHandlers?.(reading))?.[name] ??
      (await made(this.writes, prefix, () => this.writer(domain)))?.[name];
    if (!handler) throw unknownOperation(name);
    return () => handler(parsed as never);
  }
}

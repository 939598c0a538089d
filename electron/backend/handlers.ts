import type { OperationName, Operations } from '../../shared/api';
import type { Handlers, Operation } from '../../shared/api/operation';
import type { Runtime } from './runtime';

export type Domain = OperationName extends `${infer Prefix}.${string}` ? Prefix : never;

export type DomainHandlers<Prefix extends Domain> = Handlers<
  Pick<Operations, Extract<OperationName, `${Prefix}.${string}`>>
>;

type DomainModule<Prefix extends Domain> = Readonly<{
  /** Its part of the contract. */
  operations: Readonly<Record<keyof DomainHandlers<Prefix>, Operation>>;
  createHandlers(runtime: Runtime): DomainHandlers<Prefix>;
}>;

/** A domain's code and schemas are loaded when it is first called, which keeps the command line quick to start. */
export const handlerModules: { [Prefix in Domain]: () => Promise<DomainModule<Prefix>> } = {
  archive: () => import('../operations/archive'),
  chat: () => import('../operations/chat'),
  cleanup: () => import('../operations/cleanup'),
  cron: () => import('../operations/cron'),
  health: () => import('../operations/health'),
  home: () => import('../operations/home'),
  rules: () => import('../operations/rules'),
  search: () => import('../operations/search'),
  serve: () => import('../operations/serve'),
  sessions: () => import('../operations/sessions'),
  setup: () => import('../operations/setup'),
  transcript: () => import('../operations/transcript'),
};

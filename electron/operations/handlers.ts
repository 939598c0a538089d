import type { OperationName, Operations } from '../../shared/api';
import type { Handlers, Operation } from '../../shared/api/operation';
import type { SourceRead } from '../../shared/attach/capabilities';
import type { OwnHome } from './own-home';
import type { Reading } from './reading';

export type Domain = OperationName extends `${infer Prefix}.${string}` ? Prefix : never;

type NamesIn<Prefix extends Domain> = Extract<OperationName, `${Prefix}.${string}`>;

/** A domain's reads that every kind of home answers, written once over its source. */
export type ReadHandlers<Prefix extends Domain> = Handlers<Pick<Operations, Extract<NamesIn<Prefix>, SourceRead>>>;

/** The rest of a domain, on a home whose files we write. */
export type OwnHandlers<Prefix extends Domain> = Handlers<Pick<Operations, Exclude<NamesIn<Prefix>, SourceRead>>>;

type UnlessEmpty<Table, Member> = keyof Table extends never ? Partial<Member> : Member;

type DomainModule<Prefix extends Domain> = Readonly<{ operations: Readonly<Record<NamesIn<Prefix>, Operation>> }> &
  UnlessEmpty<ReadHandlers<Prefix>, { readHandlers(reading: Reading): ReadHandlers<Prefix> }> &
  UnlessEmpty<OwnHandlers<Prefix>, { ownHandlers(own: OwnHome): OwnHandlers<Prefix> | Promise<OwnHandlers<Prefix>> }>;

/** A domain's code and schemas are loaded when it is first called, which keeps the command line quick to start. */
export const domains: { [Prefix in Domain]: () => Promise<DomainModule<Prefix>> } = {
  archive: () => import('./archive'),
  chat: () => import('./chat'),
  cleanup: () => import('./cleanup'),
  cron: () => import('./cron'),
  health: () => import('./health'),
  home: () => import('./home'),
  rules: () => import('./rules'),
  search: () => import('./search'),
  serve: () => import('./serve'),
  sessions: () => import('./sessions'),
  setup: () => import('./setup'),
  transcript: () => import('./transcript'),
  usage: () => import('./usage'),
};

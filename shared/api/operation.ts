import * as z from 'zod';
import { LANGUAGES } from '../words/word';

export const languageSchema = z.enum(LANGUAGES);

/** `write` operations are refused, with the reason, wherever the connection may not change the home. */
export type Operation<Schema extends z.ZodType = z.ZodType, Output = unknown> = Readonly<{
  access: 'read' | 'write';
  input: Schema;
  /** Never set: it carries the type. */
  output?: Output;
}>;

type Define<Output> = <Schema extends z.ZodType>(input: Schema) => Operation<Schema, Output>;

export function reads<Output = null>(): Define<Output> {
  return (input) => ({ access: 'read', input });
}

export function writes<Output = null>(): Define<Output> {
  return (input) => ({ access: 'write', input });
}

export type InputOf<Op extends Operation> = z.input<Op['input']>;
export type OutputOf<Op extends Operation> = Exclude<Op['output'], undefined>;

export type Handlers<Table extends Record<string, Operation>> = {
  [Name in keyof Table]: (
    input: z.output<Table[Name]['input']>,
  ) => OutputOf<Table[Name]> | Promise<OutputOf<Table[Name]>>;
};

/** An event as it crosses IPC or a socket. */
export type EventOf<Events> = { [Name in keyof Events]: { name: Name; payload: Events[Name] } }[keyof Events];

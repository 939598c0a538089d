import { type ArchiveEvents, archiveOperations } from './api/archive';
import { type ChatEvents, chatOperations } from './api/chat';
import { type CleanupEvents, cleanupOperations } from './api/cleanup';
import { type CronEvents, cronOperations } from './api/cron';
import { healthOperations } from './api/health';
import { type HomeEvents, homeOperations } from './api/home';
import type { EventOf, InputOf, OutputOf } from './api/operation';
import { rulesOperations } from './api/rules';
import { type ServeEvents, serveOperations } from './api/serve';
import { type SessionEvents, sessionOperations } from './api/sessions';
import { type SetupEvents, setupOperations } from './api/setup';
import { transcriptOperations } from './api/transcript';
import { type UsageEvents, usageOperations } from './api/usage';

/** The one contract of the window, the command line and HTTP. The word before the dot names the handlers' file. */
export const operations = {
  ...archiveOperations,
  ...chatOperations,
  ...cleanupOperations,
  ...cronOperations,
  ...homeOperations,
  ...serveOperations,
  ...sessionOperations,
  ...setupOperations,
  ...transcriptOperations,
  ...rulesOperations,
  ...healthOperations,
  ...usageOperations,
};

export interface Events
  extends ArchiveEvents,
    ChatEvents,
    CleanupEvents,
    CronEvents,
    HomeEvents,
    ServeEvents,
    SessionEvents,
    SetupEvents,
    UsageEvents {}

export type Operations = typeof operations;
export type OperationName = keyof Operations;
export type Input<Name extends OperationName> = InputOf<Operations[Name]>;
export type Output<Name extends OperationName> = OutputOf<Operations[Name]>;
export type ApiEvent = EventOf<Events>;

export type Emit = <Name extends keyof Events>(name: Name, payload: Events[Name]) => void;

/** A home, however it is reached. Calls reject with a `Failure`. */
export interface Backend {
  call<Name extends OperationName>(name: Name, input: Input<Name>): Promise<Output<Name>>;
  subscribe(listener: (event: ApiEvent) => void): () => void;
  close(): Promise<void>;
}

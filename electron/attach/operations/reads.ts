import { allowedModels, defaultModel } from '../../../shared/config/models';
import { contextBreakdown } from '../../../shared/context/breakdown';
import { contextGrowth } from '../../../shared/context/growth';
import { draftConfig } from '../../../shared/draft/config';
import { Failure } from '../../../shared/failure';
import { nextReset } from '../../../shared/lifecycle/next-reset';
import { routeMessage } from '../../../shared/routing/route';
import { chooseLatest, listingOf, listSession } from '../../../shared/sessions/listing';
import type { Session } from '../../../shared/sessions/row';
import { reachOf } from '../../../shared/turn/reach';
import type { Scene } from '../../../shared/turn/scene';
import { reason } from '../../../shared/words';
import { momentOf } from '../../home/clock';
import type { Attachment } from '../attachment';
import type { GatewayConnection } from '../connection';
import { GLANCE_CHARS, readHistory, toEntry } from '../history';
import { agentParam } from '../rows';
import type { SocketHandlers } from '.';

const GROWTH_MESSAGES = 200;

/** The last run's report of its prompt. Without one the rest of the pane is still worth showing. */
async function promptReport(connection: GatewayConnection, session: Session): Promise<unknown> {
  const params = { key: session.key, ...agentParam(session), includeContextWeight: true };
  const usage = await connection
    .request<{ sessions?: { contextWeight?: unknown }[] }>('sessions.usage', params)
    .catch(() => undefined);
  return usage?.sessions?.[0]?.contextWeight;
}

/** None of the calls here counts as activity in a session. */
export function readHandlers(attachment: Attachment): SocketHandlers {
  const { connection, mirror, clock } = attachment;
  return {
    'sessions.list': () => {
      void mirror.estimateLatest(mirror.all());
      return mirror.views();
    },

    'sessions.listing': async (query) => {
      const { config, problem } = mirror.loaded;
      const agentIds = attachment.agentIds(query);
      const nowMs = clock.nowMs();
      const ofAgents = mirror.all().filter(({ agentId }) => agentIds.includes(agentId));
      const { shown, totalCount } = chooseLatest(ofAgents, query, nowMs);
      await mirror.estimateLatest(shown.filter((session) => mirror.view(session).reset?.dueAt));
      return listingOf(query, {
        stores: agentIds.map((agentId) => ({ agentId, path: connection.target.url })),
        sessions: shown.map((session) => listSession(config, session.row, mirror.view(session), nowMs)),
        totalCount,
        problems: [
          ...(problem ? [new Failure('config-invalid', problem)] : []),
          ...(connection.problem ? [connection.problem] : []),
        ],
      });
    },

    'sessions.detail': async (ref) => {
      const name = attachment.nameOf(ref);
      const session = await mirror.refresh(name);
      if (!session) throw new Failure('not-found', reason('home.unknownSession', name));
      const [report, history] = await Promise.all([
        promptReport(connection, session),
        readHistory(connection, session, { limit: GROWTH_MESSAGES, offset: 0, maxChars: GLANCE_CHARS }),
      ]);
      const { context } = mirror.view(session);
      return {
        row: session.row,
        breakdown: contextBreakdown(report, context.stale ? null : context.used),
        growth: contextGrowth(history.messages.map(toEntry).reverse()),
        models: allowedModels(attachment.config, session.agentId),
        defaultModel: defaultModel(attachment.config, session.agentId)?.ref ?? null,
        dock: { targets: [], refusal: reason('attach.no.dock') },
      };
    },

    'sessions.reach': (ref) => {
      const name = attachment.nameOf(ref);
      const find: Scene['find'] = (wanted) => {
        const session = mirror.get(wanted);
        return session && { row: session.row, times: mirror.view(session).times };
      };
      return reachOf(
        { ...momentOf(clock), config: attachment.requireConfig(), find },
        mirror.get(name) ?? { ...name, row: {} },
      );
    },

    'sessions.route': ({ edits, ...address }) => {
      const config = edits ? draftConfig(attachment.requireConfig(), edits) : attachment.requireConfig();
      const routing = routeMessage(config, address);
      const { agentId, sessionKey: key } = routing;
      const stored = mirror.get({ agentId, key });
      const session = stored ?? { agentId, key, row: { updatedAt: clock.nowMs() } };
      const view = mirror.view(session);
      const reset = nextReset(config, session, view.times, clock.zone, address);
      return { ...routing, session: stored ? view : null, reset };
    },
  };
}

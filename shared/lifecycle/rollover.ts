import type { ModelChoice } from '../config/models';
import { routeFields } from '../routing/reply-route';
import { pickFields, type SessionRow } from '../sessions/row';

const ALWAYS_KEPT = [
  ...['thinkingLevel', 'verboseLevel', 'traceLevel', 'reasoningLevel', 'ttsAuto', 'responseUsage', 'label'],
  ...['displayName', 'pinnedAt', 'groupActivation', 'groupActivationNeedsSystemIntro', 'sendPolicy'],
];
const KEPT_BY_MANUAL_RESET = [
  ...['spawnedBy', 'spawnedWorkspaceDir', 'spawnedCwd', 'parentSessionKey', 'forkedFromParent', 'spawnDepth'],
  ...['subagentRole', 'subagentControlScope'],
];
/** Who and where the chat is. A message replaces these; a reset from the window has none, and must not lose them. */
const CHAT_FIELDS = [
  ...['chatType', 'channel', 'groupId', 'subject', 'groupChannel', 'space', 'origin', 'route', 'deliveryContext'],
  ...['lastChannel', 'lastTo', 'lastAccountId', 'lastThreadId', 'chosenRoute'],
];

function operatorChoices(old: SessionRow): SessionRow {
  const fellBack = old.modelOverrideFallbackOriginModel ?? old.modelOverrideFallbackOriginProvider;
  const source = old.modelOverrideSource ?? (fellBack ? 'auto' : 'user');
  const authFields = ['authProfileOverride', 'authProfileOverrideSource', 'authProfileOverrideCompactionCount'];
  return {
    ...(old.modelOverride && source === 'user'
      ? { ...pickFields(old, ['providerOverride', 'modelOverride']), modelOverrideSource: 'user' }
      : {}),
    ...(old.authProfileOverrideSource === 'user' ? pickFields(old, authFields) : {}),
  };
}

/** A dock ends with its conversation, unless the person has since written from elsewhere. */
function routeWithoutDock({ dockedFrom, origin }: SessionRow): SessionRow {
  return dockedFrom && dockedFrom.channel === (origin?.provider ?? dockedFrom.channel) ? routeFields(dockedFrom) : {};
}

export type NewConversation = Readonly<{ sessionId: string; sessionFile: string; nowMs: number }>;

/** The row of a new conversation under `key`. It is built from nothing: what is not listed here does not carry over. */
export function startingRow(
  key: string,
  old: SessionRow | undefined,
  { sessionId, sessionFile, nowMs }: NewConversation,
  manual: boolean,
): SessionRow {
  const fresh: SessionRow = {
    sessionId,
    sessionFile,
    updatedAt: nowMs,
    sessionStartedAt: nowMs,
    lastInteractionAt: nowMs,
    systemSent: false,
    abortedLastRun: false,
    compactionCount: 0,
    totalTokens: 0,
    totalTokensFresh: true,
  };
  if (!old) return fresh;
  const family = [...(Array.isArray(old.usageFamilySessionIds) ? old.usageFamilySessionIds : []), old.sessionId];
  return {
    ...fresh,
    ...pickFields(old, [...ALWAYS_KEPT, ...CHAT_FIELDS, ...(manual ? KEPT_BY_MANUAL_RESET : [])]),
    ...operatorChoices(old),
    ...routeWithoutDock(old),
    usageFamilyKey: old.usageFamilyKey ?? key,
    usageFamilySessionIds: [...new Set(family.filter((id) => id && id !== sessionId)), sessionId],
  };
}

/** Naming the default model, or none, clears the override, so that the session follows the config again. */
export function modelFields(model: ModelChoice | null, agentDefault: ModelChoice | null): SessionRow {
  return !model || model.ref === agentDefault?.ref
    ? { providerOverride: undefined, modelOverride: undefined, modelOverrideSource: undefined }
    : { providerOverride: model.provider, modelOverride: model.id, modelOverrideSource: 'user' };
}

import { BUILT_IN_PROVIDERS } from '../config/built-in-providers';
import { defaultModel, describeModel, type ModelChoice, sessionModel } from '../config/models';
import { listedModel } from '../config/providers';
import type { Config } from '../config/schema';
import type { Session, SessionRow } from '../sessions/row';
import { amountOf, leastOf, own, textOf } from '../values';

/** `guessed`: neither the config nor the model's server has said. */
export type ModelWindow = Readonly<{ tokens: number; guessed: boolean }>;

/** What a model's server has said of its window. Only our own gateway asks. */
export type ToldWindows = (model: ModelChoice) => number | undefined;

/** OpenClaw's guess too. */
const GUESS: ModelWindow = { tokens: 200_000, guessed: true };

/** The window that a turn on this model has: the least of what the config and its server say. */
export function modelWindow(config: Config, { contextWindow }: ModelChoice, told?: number): ModelWindow {
  const tokens = leastOf(contextWindow, told, config.agents?.defaults?.contextTokens);
  return tokens === undefined ? GUESS : { tokens, guessed: false };
}

/** OpenClaw has a catalogue of the built-in providers' models, and notes the window on each row that it runs. */
export function cataloguedWindow(config: Config, row: SessionRow, { provider, id }: ModelChoice): number | undefined {
  const isCatalogued = own(BUILT_IN_PROVIDERS, provider)?.hosts.length && !listedModel(config, provider, id);
  const isSameModel = row.modelProvider === provider && row.model === id;
  return (isCatalogued && isSameModel && amountOf(row.contextTokens)) || undefined;
}

/** A row never holds a guess of ours. */
export function windowFields({ tokens, guessed }: ModelWindow): SessionRow {
  return { contextTokens: guessed ? undefined : tokens };
}

/** For a provider that the config describes without a window, a row's 200,000 is somebody's guess. */
function isRecordedGuess(config: Config, row: SessionRow, model: ModelChoice | null): boolean {
  if (!model || row.contextTokens !== GUESS.tokens) return false;
  return modelWindow(config, model).guessed && own(config.models?.providers, model.provider)?.baseUrl !== undefined;
}

/** `toldWindows` is given where our own gateway answers. */
export function sessionWindow(
  config: Config,
  { agentId, row }: Omit<Session, 'key'>,
  toldWindows?: ToldWindows,
): ModelWindow {
  const next = toldWindows ? sessionModel(config, agentId, row) : null;
  const told = next && toldWindows?.(next);
  if (next && told) return modelWindow(config, next, told);
  if (isRecordedGuess(config, row, next)) return GUESS;
  const lastModel = (): number | null =>
    row.modelOverride
      ? null
      : describeModel(config, textOf(row.modelProvider) ?? '', textOf(row.model) ?? '').contextWindow;
  const tokens =
    amountOf(row.contextTokens) ||
    config.agents?.defaults?.contextTokens ||
    (!next && lastModel()) ||
    sessionModel(config, agentId, row)?.contextWindow;
  if (tokens) return { tokens, guessed: false };
  // OpenClaw lists the default model's window for a model that has none.
  return { ...GUESS, tokens: (!next && defaultModel(config, agentId)?.contextWindow) || GUESS.tokens };
}

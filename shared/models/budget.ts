import type { ModelWindow } from '../context/window';
import type { Overflow } from './overflow';

/** What is sent after a refusal that explains nothing, as a share of what was refused. */
const AFTER_REFUSAL = 0.8;
/** A token for every byte comes to less, so a higher count includes something that we did not send. */
const DENSEST = 7;

/** `scale` is how many tokens the model counts for each that we estimate. */
export type Budget = Readonly<{ window: ModelWindow; scale: number }>;

/** The window, in estimated tokens. */
export function roomOf({ window, scale }: Budget): number {
  return window.tokens / scale;
}

/** The budget after a prompt of `estimate` tokens was refused. It always leaves less room than before. */
export function tightened(before: Budget, estimate: number, { window: told, promptTokens = 0 }: Overflow): Budget {
  const isSmaller = told !== undefined && told < before.window.tokens;
  const window = told && (isSmaller || before.window.guessed) ? { tokens: told, guessed: false } : before.window;
  const scale = Math.max(before.scale, promptTokens / estimate);
  const room = roomOf({ window, scale });
  if (isSmaller || room < Math.min(estimate, roomOf(before))) return { window, scale };
  const less = Math.min(estimate, room) * AFTER_REFUSAL;
  // Of the two, it is the one that we know less about that was wrong.
  return window.guessed
    ? { window: { tokens: less * scale, guessed: true }, scale }
    : { window, scale: window.tokens / less };
}

/** After the model has counted a prompt. A short one says little, since much of it is the chat template's. */
export function settledScale({ window, scale }: Budget, estimate: number, counted: number): number {
  const measured = counted / estimate;
  const isTelling = counted >= window.tokens / 4 && measured <= DENSEST;
  return Math.max(1, isTelling ? measured : Math.min(scale, measured));
}

/** The room that is left, less a tenth of the window for our error. Near the end, half of what is left. */
export function replyLimit({ window, scale }: Budget, estimate: number): number {
  const left = window.tokens - estimate * scale;
  return Math.ceil(Math.max(left - window.tokens / 10, left / 2, window.tokens / 32));
}

/** Workspace files leave half of the room to the conversation. In steps, so that a server's cache of them holds. */
export function systemShare(budget: Budget): number {
  return budget.window.tokens / 2 / (Math.ceil(budget.scale * 4) / 4);
}

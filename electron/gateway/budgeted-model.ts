import type { ModelChoice } from '../../shared/config/models';
import { effortOf } from '../../shared/config/thinking';
import { cataloguedWindow, type ModelWindow, modelWindow } from '../../shared/context/window';
import { type Budget, replyLimit, roomOf, settledScale, systemShare, tightened } from '../../shared/models/budget';
import { type PromptLine, promptTurns, tokensOfLines } from '../../shared/models/prompt';
import { textTokens } from '../../shared/models/tokens';
import type { SessionRow } from '../../shared/sessions/row';
import { promptTokensOf } from '../../shared/usage/prices';
import { amountOf } from '../../shared/values';
import { type Completion, complete, PromptRefused } from '../models/complete';
import type { ReachedModel } from '../models/servers';
import { buildSystemPrompt, type SystemPrompt } from '../models/system-prompt';
import type { Gateway } from './gateway';

export type Prompt = Readonly<{
  system: string;
  lines: readonly PromptLine[];
  /** A turn of the conversation, and not a summary of it. */
  isTurn?: boolean;
  onText?(soFar: string): void;
}>;

/** What is known of the model's window, without asking its server. */
export function knownWindow({ home, records }: Gateway, model: ModelChoice, row: SessionRow): ModelWindow {
  const config = home.soundConfig;
  const told = records.windows.of(model) ?? (model.contextWindow ? undefined : cataloguedWindow(config, row, model));
  return modelWindow(config, model, told);
}

async function reach(
  { home, records, servers }: Gateway,
  choice: ModelChoice,
  signal: AbortSignal,
): Promise<ReachedModel> {
  const reached = await servers.reach(home.soundConfig, home.soundEnv, choice, signal);
  await records.windows.listed(choice, reached.window);
  return reached;
}

/** One model for one turn or compaction. Each prompt that it refuses as too long leaves less `room` for the next. */
export class BudgetedModel {
  budget: Budget;
  /** The scale that the conversation's next turn starts from. */
  measuredScale: number;

  private constructor(
    private readonly gateway: Gateway,
    readonly choice: ModelChoice,
    private readonly row: SessionRow,
    readonly signal: AbortSignal,
    private reached: ReachedModel,
  ) {
    this.measuredScale = Math.max(1, (row.model === choice.id && amountOf(row.tokenScale)) || 1);
    this.budget = { window: knownWindow(gateway, choice, row), scale: this.measuredScale };
  }

  static async open(
    gateway: Gateway,
    choice: ModelChoice,
    row: SessionRow,
    signal: AbortSignal,
  ): Promise<BudgetedModel> {
    return new BudgetedModel(gateway, choice, row, signal, await reach(gateway, choice, signal));
  }

  /** The window, in estimated tokens. */
  get room(): number {
    return roomOf(this.budget);
  }

  /** The agent's, cut to its share of the room that is left. */
  systemPrompt(agentId: string): Promise<SystemPrompt> {
    const { soundConfig: config, dir: homeDir } = this.gateway.home;
    return buildSystemPrompt({ config, agentId, homeDir, maxTokens: systemShare(this.budget) });
  }

  /** Rejects with `PromptRefused` where a shorter prompt may be answered. */
  async ask({ system, lines, isTurn = false, onText }: Prompt): Promise<Completion> {
    const { gateway, choice, reached, signal } = this;
    const estimate = textTokens(system) + tokensOfLines(lines);
    try {
      const completion = await complete({
        ...reached,
        ...{ system, turns: promptTurns(lines), signal, onText },
        roomTokens: Math.min(replyLimit(this.budget, estimate), reached.longestReply ?? Number.POSITIVE_INFINITY),
        effort: isTurn ? effortOf(gateway.home.soundConfig, choice, this.row.thinkingLevel) : undefined,
        continues: isTurn && reached.mayCache,
      });
      const counted = promptTokensOf(completion.usage);
      this.measuredScale = settledScale(this.budget, estimate, counted);
      if (!completion.usage.estimated) await gateway.records.windows.answered(choice, counted);
      return completion;
    } catch (error) {
      if (error instanceof PromptRefused) await this.learnFrom(error, estimate);
      throw error;
    }
  }

  /** Ollama's refusal names no figure, and it may have been started again with a smaller context. */
  private async learnFrom({ overflow }: PromptRefused, estimate: number): Promise<void> {
    const { gateway, choice, reached } = this;
    if (overflow.window) await gateway.records.windows.refused(choice, overflow.window);
    else if (reached.endpoint.api === 'ollama') {
      gateway.servers.doubt(choice);
      this.reached = await reach(gateway, choice, this.signal);
    }
    const told = overflow.window ?? (this.reached.window === reached.window ? undefined : this.reached.window);
    this.budget = tightened(this.budget, estimate, { ...overflow, window: told });
  }
}

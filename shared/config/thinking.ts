import { Failure } from '../failure';
import { own } from '../values';
import { reason } from '../words';
import type { ModelChoice } from './models';
import { listedModel } from './providers';
import type { Config } from './schema';

const EFFORTS = ['low', 'medium', 'high'] as const;
export type Effort = (typeof EFFORTS)[number];

/** OpenClaw's further levels, which a row may hold, and the nearest that every provider takes. */
const NEAREST: Readonly<Record<string, Effort>> = { minimal: 'low', adaptive: 'medium', xhigh: 'high', max: 'high' };

export function thinkingLevels(reasons: boolean | undefined): readonly string[] {
  return reasons ? ['off', ...EFFORTS] : ['off'];
}

/** Only a model that the config marks with `reasoning` is ever asked to think. */
export function configuredLevels(config: Config, { provider, id }: ModelChoice): readonly string[] {
  return thinkingLevels(listedModel(config, provider, id)?.reasoning);
}

export function requireLevel(model: string, levels: readonly string[], level: string): string {
  if (levels.includes(level)) return level;
  throw new Failure('invalid-input', reason('choice.badLevel', { model, level, levels: levels.join(', ') }));
}

/** Nothing leaves it to the provider. */
export function effortOf(config: Config, model: ModelChoice, level: unknown): Effort | undefined {
  const effort = EFFORTS.find((each) => each === level) ?? own(NEAREST, String(level));
  return effort && configuredLevels(config, model).includes(effort) ? effort : undefined;
}

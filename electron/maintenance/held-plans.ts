import type * as z from 'zod';
import type { cleanupOperations } from '../../shared/api/cleanup';
import { Failure } from '../../shared/failure';
import { reason } from '../../shared/words';
import { randomUUID } from '../store/crypto';
import type { PlannedStore } from './planning';

const PLANS_HELD = 8;

export type PreviewRequest = z.output<(typeof cleanupOperations)['cleanup.preview']['input']>;

export type HeldPlan = Readonly<{ request: PreviewRequest; stores: readonly PlannedStore[] }>;

/** The latest plans, so that applying one names it and cannot alter it. */
export class HeldPlans {
  private readonly held = new Map<string, HeldPlan>();

  add(plan: HeldPlan): string {
    const planId = randomUUID();
    this.held.set(planId, plan);
    for (const oldId of [...this.held.keys()].slice(0, -PLANS_HELD)) this.held.delete(oldId);
    return planId;
  }

  get(planId: string): HeldPlan {
    const plan = this.held.get(planId);
    if (!plan) throw new Failure('plan-stale', reason('cleanup.planLapsed'));
    return plan;
  }

  remove(planId: string): void {
    this.held.delete(planId);
  }
}

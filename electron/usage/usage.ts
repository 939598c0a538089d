import type { Output } from '../../shared/api';
import type { UsageFilter, UsageGrouping, UsageReport, UsageTurn } from '../../shared/api/usage';
import { attempt, Failure } from '../../shared/failure';
import { openingOf } from '../../shared/transcript/item';
import { type DayRange, dateOf, dayOfDate, rangeOf } from '../../shared/usage/days';
import { farAboveUsual, overBudget } from '../../shared/usage/dear-days';
import { countUsage, type Figures, matcher, modelPart } from '../../shared/usage/report';
import { type KnownJob, routineFinding } from '../../shared/usage/routines';
import { sumTotals } from '../../shared/usage/totals';
import { type CountedTurn, dearestTurns, routinesIn } from '../../shared/usage/turns';
import { reason } from '../../shared/words';
import { momentOf } from '../home/clock';
import type { CallRequest, SessionSource } from '../sources/source';
import { inSlices } from '../store/breathe';
import { isCounted, LedgerReader, type ReadLedger } from './ledger';

type Dates = Readonly<{ since?: string; until?: string }>;

/** Where the tokens went: counted from the transcripts, or else as the gateway reports it. */
export class Usage {
  private readonly reader?: LedgerReader;

  constructor(
    private readonly source: SessionSource,
    onProgress: CallRequest['onProgress'],
  ) {
    this.reader = isCounted(source) ? new LedgerReader(source, onProgress) : undefined;
  }

  async report({ by, ...dates }: Dates & Readonly<{ by: UsageGrouping }>): Promise<UsageReport> {
    const range = this.rangeOf(dates);
    const ledger = await this.reader?.read();
    return {
      ...{ since: dateOf(range.first), until: dateOf(range.last), by },
      countedBy: ledger ? 'tidewatch' : 'openclaw',
      ...(await this.figures(ledger, range, by)),
      problems: ledger?.problems ?? [],
    };
  }

  async turns(query: Dates & Readonly<{ only: UsageFilter[]; limit: number; failed?: boolean }>): Promise<UsageTurn[]> {
    const range = this.rangeOf(query);
    if (!this.reader) throw new Failure('read-only', reason('usage.no.turns'));
    const turns = await inSlices(dearestTurns(await this.reader.read(), range, matcher(query.only), query));
    return Promise.all(turns.map((turn) => this.describe(turn)));
  }

  async waste(dailyBudget: number | undefined, jobs: readonly KnownJob[] | null): Promise<Output<'usage.waste'>> {
    const { rules, clock } = this.source;
    const month = this.rangeOf({});
    const ledger = await this.reader?.read();
    const facts = { days: (await this.figures(ledger, month, 'day')).groups, today: month.last, dailyBudget };
    const dearDays = [overBudget(facts), farAboveUsual(facts)].flatMap((day) => day ?? []);
    const ofDays = await Promise.all(
      dearDays.map(async ({ date, finding }) => {
        const day = { first: dayOfDate(date), last: dayOfDate(date) };
        return finding((await this.figures(ledger, day, 'session')).groups[0]);
      }),
    );
    if (!ledger || rules.problem)
      return { findings: ofDays, unchecked: reason(ledger ? 'waste.unchecked.rules' : 'waste.unchecked.address') };
    const routines = await inSlices(routinesIn(ledger, month));
    const known = { config: rules.config, nowMs: clock.nowMs(), jobs };
    return { findings: [...routines.flatMap((each) => routineFinding(each, known) ?? []), ...ofDays], unchecked: null };
  }

  private rangeOf(dates: Dates): DayRange {
    return rangeOf(dates, momentOf(this.source.clock));
  }

  private async figures(ledger: ReadLedger | undefined, range: DayRange, by: UsageGrouping): Promise<Figures> {
    if (ledger) return inSlices(countUsage(ledger, range, by));
    if (!this.source.reportedUsage) throw new Failure('read-only', reason('usage.no.turns'));
    return this.source.reportedUsage(range, by);
  }

  /** No text is kept with the figures, so a turn's first words are read when it is shown. */
  private async describe({ first: { call, chat, source, transcript }, totals }: CountedTurn): Promise<UsageTurn> {
    const { id, name, agentId, handle } = chat;
    const conversation = transcript.conversationAt(call.turn);
    const page = await attempt(() =>
      this.source.page(conversation, { around: `${call.turn}`, limit: 1, whole: false }),
    );
    const item = page.ok ? page.value.items.find((each) => Number.parseInt(each.id, 10) === call.turn) : undefined;
    return {
      ...sumTotals([totals]),
      ...{ atMs: call.atMs, chat: { id, name, agentId, handle }, source, conversation },
      model: modelPart(call.kind).name,
      ...(item && { itemId: item.id, opening: openingOf(item) }),
    };
  }
}

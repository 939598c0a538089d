import { stringify } from 'csv-stringify/sync';
import type { UsageReport } from '../../shared/api/usage';
import { costText, TOTAL_FIELDS } from '../../shared/usage/totals';
import { type Language, say } from '../../shared/words';

/** One line for each group. A name that a spreadsheet would run is made text, and an unknown cost is left empty. */
export function usageCsv({ groups, countedBy }: UsageReport, language: Language = 'en'): string {
  const records = groups.map((group) => ({
    ...group,
    name: say(group.name, language),
    cost: costText(group) === null ? null : group.cost,
    countedBy,
  }));
  return stringify(records, {
    header: true,
    columns: ['id', 'name', ...TOTAL_FIELDS, 'countedBy'],
    escape_formulas: true,
    quoted_match: /[\r\n;\t]/,
  });
}

import type { ComponentType } from 'react';
import { knownPercent } from '../../../shared/context/usage';
import type { SessionView } from '../../../shared/sessions/view';
import { say } from '../../app';
import { isExpired } from '../filter';
import {
  AgentCell,
  type CellProps,
  ContextCell,
  KeyCell,
  LastMessageCell,
  ModelCell,
  NameCell,
  ResetCell,
  RouteCell,
} from './cells';
import { CostCell, costOf } from './costs';
import type { Ordering } from './order';

export type SessionColumn = Readonly<{
  id: 'name' | 'route' | 'context' | 'reset' | 'cost' | 'lastMessage' | 'model' | 'agent' | 'key';
  Cell: ComponentType<CellProps>;
  sortValue: Ordering['sortValue'];
  descendingFirst?: true;
  minWidth: number;
  /** Its share of the spare width. */
  grow: number;
  /** Unless the operator has chosen, it is shown in a table at least this wide. */
  shownFrom: number;
}>;

/** Those that never reset come after the last that does. An expired or stranded chat has no next reset at all. */
function nextResetOf(session: SessionView): number | null {
  if (!session.reset || session.stranded || isExpired(session, Date.now())) return null;
  return session.reset.dueAt ?? Number.MAX_SAFE_INTEGER;
}

export const COLUMNS: readonly SessionColumn[] = [
  { id: 'name', Cell: NameCell, sortValue: (row) => say(row.name), minWidth: 124, grow: 2, shownFrom: 0 },
  { id: 'route', Cell: RouteCell, sortValue: (row) => row.route?.channel, minWidth: 84, grow: 0.8, shownFrom: 450 },
  {
    id: 'context',
    Cell: ContextCell,
    sortValue: (row) => knownPercent(row.context),
    descendingFirst: true,
    minWidth: 78,
    grow: 1.35,
    shownFrom: 0,
  },
  { id: 'reset', Cell: ResetCell, sortValue: nextResetOf, minWidth: 118, grow: 1.1, shownFrom: 0 },
  { id: 'cost', Cell: CostCell, sortValue: costOf, descendingFirst: true, minWidth: 104, grow: 0.5, shownFrom: 620 },
  {
    id: 'lastMessage',
    Cell: LastMessageCell,
    sortValue: (row) => row.times.lastInteractionAt,
    descendingFirst: true,
    minWidth: 108,
    grow: 0.8,
    shownFrom: 780,
  },
  { id: 'model', Cell: ModelCell, sortValue: (row) => row.model, minWidth: 120, grow: 1.2, shownFrom: 960 },
  { id: 'agent', Cell: AgentCell, sortValue: (row) => row.agentId, minWidth: 80, grow: 0.7, shownFrom: Infinity },
  { id: 'key', Cell: KeyCell, sortValue: (row) => row.key, minWidth: 200, grow: 2.5, shownFrom: Infinity },
];

export function columnVisibility(chosen: Readonly<Record<string, boolean>>, width: number): Record<string, boolean> {
  return Object.fromEntries(COLUMNS.map(({ id, shownFrom }) => [id, chosen[id] ?? width >= shownFrom]));
}

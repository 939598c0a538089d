import { Anchor, MessageSquarePlus, RotateCcw } from 'lucide-react';

/** What the pane, the palette and the shortcuts all offer for the open session. */
export const MAIN_ACTIONS = [
  { kind: 'new', icon: MessageSquarePlus, key: 'N' },
  { kind: 'reset', icon: RotateCcw, key: 'R' },
  { kind: 'dock', icon: Anchor, key: 'D' },
] as const;

import { useEffect, useRef, useState } from 'react';
import type { ArchiveListing } from '../../shared/api/archive';
import { type Loaded, liveSessions, useEvent, useRead } from '../app';
import { conversationStamp } from './state';

/** A transcript is renamed just after its row has let go of it. */
const SETTLE_MS = 300;

/** These are shown while the rest of a large archive is read. */
const FIRST_FILES = 200;

/** The archive, asked for again whenever a conversation may have joined or left it. */
export function useListing(offered: boolean): Loaded<ArchiveListing> {
  const [whole, setWhole] = useState(false);
  const listing = useRead('archive.list', offered ? { latest: whole ? undefined : FIRST_FILES } : null, {
    keepPrevious: true,
  });
  if (listing.data?.unread && !whole) setWhole(true);
  const { reload } = listing;
  const [stamps] = useState(
    () => new Map([...(liveSessions.now().data ?? [])].map(([handle, view]) => [handle, conversationStamp(view)])),
  );
  const timer = useRef<ReturnType<typeof setTimeout>>(undefined);
  const reloadSoon = (): void => {
    timer.current ??= setTimeout(() => {
      timer.current = undefined;
      reload();
    }, SETTLE_MS);
  };

  useEvent('home.changed', reloadSoon);
  useEvent('sessions.changed', ({ changed, removed }) => {
    const moved = changed.filter((view) => stamps.get(view.handle) !== conversationStamp(view));
    for (const view of moved) stamps.set(view.handle, conversationStamp(view));
    for (const handle of removed) stamps.delete(handle);
    if (moved.length + removed.length > 0) reloadSoon();
  });
  useEffect(() => {
    window.addEventListener('focus', reload);
    return () => window.removeEventListener('focus', reload);
  }, [reload]);
  return listing;
}

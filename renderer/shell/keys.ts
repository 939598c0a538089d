const ON_MAC = navigator.userAgent.includes('Macintosh');

/** A shortcut with the system's command key, as the system writes it. */
export function commandKey(key: string): string {
  return ON_MAC ? `⌘${key}` : `Ctrl+${key}`;
}

export function hasCommandKey(event: Pick<KeyboardEvent, 'metaKey' | 'ctrlKey'>): boolean {
  return ON_MAC ? event.metaKey : event.ctrlKey;
}

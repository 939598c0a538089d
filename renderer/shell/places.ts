import { Folder, type LucideIcon, Server } from 'lucide-react';
import { call, liveHome, useDesktop } from '../app';
import { openRemembered } from '../connect/remembered';

export type Place = Readonly<{ name: string; icon: LucideIcon; open(): Promise<unknown> }>;

/** The recent folders and the remembered gateways, less the one that is open. */
export function useOtherPlaces(): Place[] {
  const { recentHomes, gateways } = useDesktop();
  const location = liveHome.usePart(({ data }) => data?.location);
  return [
    ...recentHomes.map((recent) => ({ name: recent, icon: Folder, open: () => call('desktop.openHome', { recent }) })),
    ...gateways.map((gateway) => ({ name: gateway.url, icon: Server, open: () => openRemembered(gateway) })),
  ].filter(({ name }) => name !== location);
}

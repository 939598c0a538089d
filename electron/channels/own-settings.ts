import { type OwnChannels, ownChannelsSchema } from '../../shared/access/own-settings';
import { OwnFile } from '../home/own-file';

export function ownChannelsFile(homeDir: string): OwnFile<OwnChannels> {
  return new OwnFile(homeDir, 'channels.json', ownChannelsSchema);
}

export function bridgeNames(homeDir: string): string[] {
  return ownChannelsFile(homeDir)
    .readOrEmpty()
    .http.map(({ name }) => name);
}

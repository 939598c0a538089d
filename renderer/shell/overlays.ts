import type { ComponentType } from 'react';
import type { Overlay } from '../app';
import { ConnectDialog } from '../connect/ConnectDialog';
import { Palette } from './Palette';
import { Preferences } from './Preferences';
import { Shortcuts } from './Shortcuts';

export const overlays: Readonly<Record<Overlay, ComponentType<{ onClose: () => void }>>> = {
  connect: ConnectDialog,
  palette: Palette,
  preferences: Preferences,
  shortcuts: Shortcuts,
};

import type { ComponentType } from 'react';
import type { Overlay } from '../app';

export const overlays: Readonly<Partial<Record<Overlay, ComponentType<{ onClose: () => void }>>>> = {};

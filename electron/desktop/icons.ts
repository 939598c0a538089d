import { type NativeImage, nativeImage } from 'electron';
import appPng from './icons/app-128.png?inline';
import templatePng from './icons/tray-template.png?inline';

export function appIcon(): NativeImage {
  return nativeImage.createFromDataURL(appPng);
}

export function trayIcon(): NativeImage {
  if (process.platform !== 'darwin') return appIcon().resize({ width: 32, quality: 'best' });
  // macOS colours a template image to suit its menu bar.
  const icon = nativeImage.createEmpty();
  icon.addRepresentation({ scaleFactor: 2, dataURL: templatePng });
  icon.setTemplateImage(true);
  return icon;
}

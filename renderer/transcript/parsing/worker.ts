import { parseMarkdown } from './parse';

self.onmessage = ({ data }: MessageEvent<string>): void => self.postMessage(parseMarkdown(data));
self.postMessage('ready');

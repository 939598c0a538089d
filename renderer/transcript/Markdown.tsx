import { ImageOff } from 'lucide-react';
import type { ReactNode } from 'react';
import ReactMarkdown, { type Components } from 'react-markdown';
import remarkGfm from 'remark-gfm';
import { call, t } from '../app';
import { Badge, orNotify } from '../ui';

type Children = Readonly<{ children?: ReactNode }>;

/** It has no `href`, so no click, drag or hover can make the window go there. */
function Link({ href = '', children }: Children & Readonly<{ href?: string }>): ReactNode {
  if (!href.startsWith('https://')) return <span title={href}>{children}</span>;
  return (
    <button
      type="button"
      title={href}
      onClick={() => orNotify(() => call('desktop.openLink', { url: href }))}
      className="cursor-pointer select-text text-left text-accent underline underline-offset-2"
    >
      {children}
    </button>
  );
}

/** A message's headings are not the page's. */
const Heading = ({ children }: Children): ReactNode => <p className="font-semibold">{children}</p>;

const components: Components = {
  a: Link,
  img: ({ alt, src }) => (
    <Badge icon={ImageOff} title={[alt, src].filter(Boolean).join('\n')}>
      {t('transcript.image')}
    </Badge>
  ),
  input: ({ checked }) => (checked ? '☑' : '☐'),
  ...Object.fromEntries(['h1', 'h2', 'h3', 'h4', 'h5', 'h6'].map((tag) => [tag, Heading])),
};
const plugins = [remarkGfm];

/** HTML in the text is shown as text. */
export default function Markdown({ text }: Readonly<{ text: string }>): ReactNode {
  return (
    <div className="markdown">
      <ReactMarkdown components={components} remarkPlugins={plugins}>
        {text}
      </ReactMarkdown>
    </div>
  );
}

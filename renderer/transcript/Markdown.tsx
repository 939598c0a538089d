import { type Components, toJsxRuntime } from 'hast-util-to-jsx-runtime';
import { ImageOff } from 'lucide-react';
import { type ReactNode, useMemo } from 'react';
import { Fragment, jsx, jsxs } from 'react/jsx-runtime';
import { call, t } from '../app';
import { Badge, orNotify } from '../ui';
import { useMarkdownTree } from './parsing/use-tree';

type Children = Readonly<{ children?: ReactNode }>;

/** It has no `href`, so no click, drag or hover can make the window go there. */
function WebLink({ href = '', children }: Children & Readonly<{ href?: string }>): ReactNode {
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

const components: Partial<Components> = {
  a: WebLink,
  img: ({ alt, src }) => (
    <Badge icon={ImageOff} title={[alt, src].filter(Boolean).join('\n')}>
      {t('transcript.image')}
    </Badge>
  ),
  input: ({ checked }) => (checked ? '☑' : '☐'),
  ...Object.fromEntries(['h1', 'h2', 'h3', 'h4', 'h5', 'h6'].map((tag) => [tag, Heading])),
};

/** `plain` stands in until the text is parsed, and for one that is too much work. */
export function Markdown({ text, plain }: Readonly<{ text: string; plain: ReactNode }>): ReactNode {
  const tree = useMarkdownTree(text);
  const drawn = useMemo(() => tree && toJsxRuntime(tree, { Fragment, jsx, jsxs, components }), [tree]);
  return drawn ? <div className="markdown">{drawn}</div> : plain;
}

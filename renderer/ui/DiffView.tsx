import clsx from 'clsx';
import { FileText } from 'lucide-react';
import type { ReactNode } from 'react';
import type { DiffLine, FileDiff } from '../../shared/config/edit/diff';
import { Card } from './Layout';

const LINES = {
  same: { Tag: 'span', sign: '', className: 'text-muted' },
  added: { Tag: 'ins', sign: '+', className: 'bg-accent-soft' },
  removed: { Tag: 'del', sign: '−', className: 'bg-danger-soft' },
} as const;

function Line({ line: { kind, number, text } }: Readonly<{ line: DiffLine }>): ReactNode {
  const { Tag, sign, className } = LINES[kind];
  return (
    <div className={clsx('flex', className)}>
      <span className="w-11 shrink-0 select-none pr-2 text-right text-muted">{number}</span>
      <span className="w-4 shrink-0 select-none">{sign}</span>
      <Tag className="min-w-0 flex-1 whitespace-pre-wrap pr-3 no-underline wrap-anywhere [tab-size:2]">{text}</Tag>
    </div>
  );
}

/** The changes that saving would make to the config's files. */
export function DiffView({ files }: Readonly<{ files: readonly FileDiff[] }>): ReactNode {
  return files.map(({ file, hunks }) => (
    <Card key={file} className="divide-y overflow-hidden">
      <div className="flex items-center gap-2 bg-sunken px-3 py-1.5 font-medium text-sm wrap-anywhere">
        <FileText className="size-3.5 text-muted" />
        {file}
      </div>
      {hunks.map((lines) => (
        <div key={lines[0]?.number} className="py-1 font-mono text-sm leading-5">
          {lines.map((line) => (
            <Line key={`${line.kind} ${line.number}`} line={line} />
          ))}
        </div>
      ))}
    </Card>
  ));
}

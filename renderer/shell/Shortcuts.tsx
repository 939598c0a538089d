import type { ReactNode } from 'react';
import { t } from '../app';
import { MAIN_ACTIONS } from '../sessions/actions/offers';
import { Dialog, Kbd, Section } from '../ui';
import { commandKey } from './keys';

function KeyList({
  title,
  rows,
}: Readonly<{ title: string; rows: readonly (readonly [string, string])[] }>): ReactNode {
  return (
    <Section title={title}>
      <dl className="flex flex-col gap-1.5">
        {rows.map(([keys, meaning]) => (
          <div key={keys} className="flex justify-between gap-3">
            <dt>{meaning}</dt>
            <dd className="shrink-0">
              <Kbd>{keys}</Kbd>
            </dd>
          </div>
        ))}
      </dl>
    </Section>
  );
}

export function Shortcuts({ onClose }: Readonly<{ onClose: () => void }>): ReactNode {
  return (
    <Dialog title={t('shell.shortcuts')} size="md" onClose={onClose}>
      <div className="grid grid-cols-2 gap-8">
        <KeyList
          title={t('shortcut.anywhere')}
          rows={[
            [commandKey('K'), t('shortcut.palette')],
            [commandKey('1…8'), t('shortcut.screen')],
            [commandKey('F'), t('shortcut.filter')],
            ...MAIN_ACTIONS.map(({ kind, key }) => [commandKey(key), t(`shortcut.${kind}`)] as const),
            ['Alt+T', t('shortcut.toasts')],
            [commandKey(','), t('shell.preferences')],
            [commandKey('/'), t('shell.shortcuts')],
          ]}
        />
        <KeyList
          title={t('shortcut.inTable')}
          rows={[
            ['↑ ↓', t('shortcut.move')],
            ['Enter', t('shortcut.open')],
            ['Space', t('shortcut.tick')],
            ['Shift+↑ ↓', t('shortcut.tickRange')],
            [commandKey('A'), t('sessions.tickAll')],
            ['Esc', t('sessions.clearTicks')],
            ['Shift+F10', t('sessions.more')],
            ['F2', t('sessions.rename')],
            ['Delete', t('sessions.delete')],
          ]}
        />
      </div>
    </Dialog>
  );
}

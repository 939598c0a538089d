import {
  ChevronRight,
  FlaskConical,
  FolderOpen,
  FolderPlus,
  LoaderCircle,
  type LucideIcon,
  Plug,
  Settings,
} from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { call, say, showOverlay, t, useAction, useDesktop } from '../app';
import { Banner, Button, Card, Code, Dialog, Section } from '../ui';
import { Logo } from './Logo';
import { useOtherPlaces } from './places';

type ChoiceProps = Readonly<{ icon: LucideIcon; title: string; detail?: string; onChoose: () => unknown }>;

function Choice({ icon: Icon, title, detail, onChoose }: ChoiceProps): ReactNode {
  const { run, busy, error } = useAction(onChoose);
  return (
    <div>
      <button
        type="button"
        aria-disabled={busy}
        onClick={() => busy || run()}
        className="flex w-full items-center gap-3 px-4 py-2.5 text-left -outline-offset-2 hover:bg-hover"
      >
        <Icon className="text-accent" />
        <span className="min-w-0 flex-1">
          <span className="block excerpt font-medium">{title}</span>
          {detail && <span className="block excerpt text-muted text-sm">{detail}</span>}
        </span>
        {busy ? <LoaderCircle className="animate-spin text-muted" /> : <ChevronRight className="text-faint" />}
      </button>
      {error && (
        <Banner tone="danger" className="m-2">
          {say(error.reason)}
        </Banner>
      )}
    </div>
  );
}

function NewHomeDialog({ onClose }: Readonly<{ onClose: () => void }>): ReactNode {
  const { dir, isOpenClawDefault } = useDesktop().suggestedHome;
  const { run, busy, error } = useAction((where: 'suggested' | 'choose') => call('desktop.createHome', { where }));
  const footer = (
    <>
      <Button onClick={() => run('choose')}>{t('start.chooseFolder')}</Button>
      <Button variant="primary" busy={busy} onClick={() => run('suggested')}>
        {t('start.createHere')}
      </Button>
    </>
  );
  return (
    <Dialog title={t('start.new')} description={t('start.homeMeaning')} onClose={onClose} footer={footer}>
      <p>
        <Code>{dir}</Code>
      </p>
      {isOpenClawDefault && <Banner tone="warn">{t('start.openClawWarning')}</Banner>}
      {error && <Banner tone="danger">{say(error.reason)}</Banner>}
    </Dialog>
  );
}

export function FirstRun(): ReactNode {
  const { recentHomes, suggestedHome } = useDesktop();
  const places = useOtherPlaces();
  const suggestionTaken = recentHomes.includes(suggestedHome.dir);
  const [creating, setCreating] = useState(false);
  return (
    <main className="flex flex-1 overflow-y-auto">
      <div className="m-auto flex w-120 flex-col gap-6 py-8">
        <div className="flex flex-col items-center text-center">
          <Logo className="mb-3 size-12" />
          <h1 className="font-semibold text-xl">{t('start.title')}</h1>
          <p className="mt-1 text-balance text-muted">{t('start.pitch')}</p>
        </div>
        <Card className="divide-y overflow-hidden">
          <Choice
            icon={FlaskConical}
            title={t('start.demo')}
            detail={t('start.demoDetail')}
            onChoose={() => call('desktop.openDemo', {})}
          />
          <Choice
            icon={FolderOpen}
            title={t('start.open')}
            detail={t('start.openDetail')}
            onChoose={() => call('desktop.openHome', {})}
          />
          <Choice
            icon={FolderPlus}
            title={t('start.new')}
            detail={suggestionTaken ? t('start.chooseFolder') : suggestedHome.dir}
            onChoose={() => (suggestionTaken ? call('desktop.createHome', { where: 'choose' }) : setCreating(true))}
          />
          <Choice
            icon={Plug}
            title={t('start.connect')}
            detail={t('start.connectDetail')}
            onChoose={() => showOverlay('connect')}
          />
        </Card>
        {places.length > 0 && (
          <Section title={t('start.recent')}>
            <Card className="divide-y overflow-hidden">
              {places.map(({ name, icon, open }) => (
                <Choice key={name} icon={icon} title={name} onChoose={open} />
              ))}
            </Card>
          </Section>
        )}
      </div>
      <Button
        variant="ghost"
        icon={Settings}
        onClick={() => showOverlay('preferences')}
        className="fixed bottom-2 left-2"
      >
        {t('shell.preferences')}
      </Button>
      {creating && <NewHomeDialog onClose={() => setCreating(false)} />}
    </main>
  );
}

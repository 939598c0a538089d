import { ListChecks } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { ProviderDraft, ServerModel } from '../../shared/api/setup';
import { folded } from '../../shared/values';
import { call, formatTokens, say, t, useAction } from '../app';
import { Banner, Button, Checkbox, SearchInput } from '../ui';

/** More than this are narrowed by typing. */
const SHORT_LIST = 8;
const MOST_SHOWN = 100;

type Props = Readonly<{
  draft: ProviderDraft;
  /** What the server listed, if it has been asked as the draft now stands. */
  models?: readonly ServerModel[];
  onListed(models?: readonly ServerModel[]): void;
  chosen: readonly string[];
  onChoose(model: ServerModel, on: boolean): void;
}>;

function ModelList({ models, chosen, onChoose }: Required<Omit<Props, 'draft' | 'onListed'>>): ReactNode {
  const [filter, setFilter] = useState('');
  const words = folded(filter).split(/\s+/);
  const matches = models.filter(({ id, name }) => words.every((word) => folded(`${id} ${name}`).includes(word)));
  return (
    <>
      {models.length > SHORT_LIST && (
        <SearchInput
          autoFocus
          label={t('gateway.pick.filter', { n: models.length })}
          value={filter}
          onChange={(event) => setFilter(event.target.value)}
          onKeyDown={(event) => event.key === 'Enter' && event.preventDefault()}
        />
      )}
      <ul aria-label={t('gateway.pick.offered')} className="max-h-36 divide-y overflow-y-auto rounded-lg border">
        {matches.slice(0, MOST_SHOWN).map((model) => (
          <li key={model.id} className="flex items-center gap-3 px-3 py-1">
            <Checkbox
              label={model.id}
              className="min-w-0 flex-1 wrap-anywhere"
              checked={chosen.includes(model.id)}
              onChange={(on) => onChoose(model, on)}
            />
            {model.name !== model.id && <span className="max-w-1/3 excerpt text-muted text-sm">{model.name}</span>}
            <span className="w-10 shrink-0 text-right text-muted text-sm">
              {model.contextWindow && formatTokens(model.contextWindow)}
            </span>
          </li>
        ))}
        {matches.length === 0 && <li className="px-3 py-1 text-muted">{t('gateway.pick.noMatch')}</li>}
        {matches.length > MOST_SHOWN && (
          <li className="px-3 py-1 text-muted">{t('gateway.preview.more', { n: matches.length - MOST_SHOWN })}</li>
        )}
      </ul>
    </>
  );
}

/** The server is asked at a press and never while typing, so that a key cannot go to half an address. */
export function ModelPicker({ draft, models, onListed, ...choice }: Props): ReactNode {
  const { run, busy, error } = useAction(async () => {
    onListed(undefined);
    onListed(await call('setup.listModels', draft));
  });
  return (
    <div className="flex flex-col gap-2 border-t pt-3">
      <div className="flex items-center justify-between">
        <h3 className="font-semibold">{t('gateway.models')}</h3>
        <Button size="sm" icon={ListChecks} busy={busy} onClick={() => run()}>
          {t('gateway.pick.list')}
        </Button>
      </div>
      {error && <Banner tone="danger">{say(error.reason)}</Banner>}
      {models?.length === 0 && (
        <Banner tone="warn">{t(draft.api === 'ollama' ? 'gateway.pick.noneInOllama' : 'gateway.pick.none')}</Banner>
      )}
      {models && models.length > 0 && <ModelList models={models} {...choice} />}
    </div>
  );
}

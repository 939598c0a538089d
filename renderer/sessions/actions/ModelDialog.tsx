import { type ReactNode, useState } from 'react';
import type { ModelOffer, ModelSetting } from '../../../shared/api/sessions';
import type { ModelChoice } from '../../../shared/config/models';
import { misfitOf } from '../../../shared/context/usage';
import type { SessionView } from '../../../shared/sessions/view';
import { capitalised } from '../../../shared/words/word';
import { call, formatTokens, refOf, say, t, useNow, useRead } from '../../app';
import { Banner, ConfirmDialog, Field, notify, type Option, Select, WhenLoaded } from '../../ui';
import { isExpired } from '../filter';
import type { DialogProps } from './Outcomes';
import { useSessionRefusal } from './offers';

const NAMED_LEVELS = ['off', 'minimal', 'low', 'medium', 'high'] as const;

/** The session's own model is among them even if the config no longer lists it. */
export function modelOptions(
  models: readonly ModelChoice[],
  own: string | null,
  defaultModel?: string | null,
): Option<string | null>[] {
  const options = models.map(({ ref, name, alias, contextWindow }) => ({
    value: ref,
    label: alias && alias.toLowerCase() !== name.toLowerCase() ? `${name} (${alias})` : name,
    hint: [
      ref,
      contextWindow && t('reset.window', { tokens: formatTokens(contextWindow) }),
      ref === defaultModel && t('reset.defaultModel'),
    ]
      .filter(Boolean)
      .join(' · '),
  }));
  return models.some(({ ref }) => ref === own)
    ? options
    : [{ value: own, label: own ?? t('sessions.noModel') }, ...options];
}

function levelOption(value: string | null): Option<string | null> {
  const named = NAMED_LEVELS.find((each) => each === value);
  return {
    value,
    label: value === null ? t('choice.defaultLevel') : named ? t(`choice.level.${named}`) : capitalised(value),
  };
}

function Misfit({
  session: { context, model },
  offer,
}: Readonly<{ session: SessionView; offer?: ModelOffer }>): ReactNode {
  const window = offer?.ref === model ? null : offer?.contextWindow;
  const misfit = window ? misfitOf(context, window) : null;
  if (!window || !misfit) return null;
  return (
    <Banner tone="warn">
      {t(`choice.${misfit}`, { used: formatTokens(context.used ?? 0), window: formatTokens(window) })}
    </Banner>
  );
}

export function ModelDialog({ session, onClose }: DialogProps<{ session: SessionView }>): ReactNode {
  const load = useRead('sessions.models', refOf(session));
  const [chosen, setChosen] = useState<Partial<ModelSetting>>({});
  const { offers = [], model: ownModel = session.model, thinkingLevel: ownLevel = null } = load.data ?? {};
  const { model = ownModel, thinkingLevel: wanted = ownLevel } = chosen;
  const offer = offers.find(({ ref }) => ref === model);
  const levels = [...new Set([null, ...(offer?.thinkingLevels ?? []), ...(model === ownModel ? [ownLevel] : [])])];
  // A level that the new model lacks gives way to the default.
  const level = levels.includes(wanted) ? wanted : null;
  const thinks = levels.some((each) => each && each !== 'off');
  const change = { ...(model && model !== ownModel && { model }), ...(level !== ownLevel && { thinkingLevel: level }) };
  const name = say(session.name);
  const expired = isExpired(session, useNow());
  const save = async (): Promise<void> => {
    const now = await call('sessions.setModel', { ...refOf(session), ...change });
    notify(t('choice.done', { name, model: now.model ?? '' }));
  };
  return (
    <ConfirmDialog
      title={t('choice.title', { name })}
      description={t(expired ? 'choice.expired' : 'choice.keeps')}
      confirmLabel={t('choice.confirm')}
      refusal={
        useSessionRefusal('sessions.setModel', [session]) ??
        (Object.keys(change).length > 0 ? null : t('choice.unchanged'))
      }
      onConfirm={save}
      onClose={onClose}
    >
      <WhenLoaded load={load}>
        {() => (
          <>
            <Field label={t('sessions.column.model')}>
              <Select
                value={model}
                options={modelOptions(offers, ownModel)}
                onChange={(next) => setChosen({ ...chosen, model: next })}
              />
            </Field>
            <Field label={t('choice.thinking')} hint={!thinks && t('choice.noThinking')}>
              <Select
                value={level}
                options={levels.map(levelOption)}
                disabled={!thinks && !level}
                onChange={(next) => setChosen({ ...chosen, thinkingLevel: next })}
              />
            </Field>
            {!expired && <Misfit session={session} offer={offer} />}
          </>
        )}
      </WhenLoaded>
    </ConfirmDialog>
  );
}

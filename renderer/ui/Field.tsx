import clsx from 'clsx';
import { Search } from 'lucide-react';
import { type ComponentProps, createContext, type ReactNode, use, useId } from 'react';

type Wiring = Readonly<{ id?: string; 'aria-describedby'?: string; 'aria-invalid'?: true }>;

/** Ties the control inside a `Field` to its label, hint and error. */
export const FieldWiring = createContext<Wiring>({});

type FieldProps = Readonly<{
  label: ReactNode;
  hint?: ReactNode;
  error?: ReactNode;
  className?: string;
  children: ReactNode;
}>;

export function Field({ label, hint, error, className, children }: FieldProps): ReactNode {
  const id = useId();
  const note = error || hint;
  const noteId = note ? `${id}-note` : undefined;
  return (
    <div className={clsx('flex min-w-0 flex-col gap-1', className)}>
      <label htmlFor={id} className="font-medium text-sm">
        {label}
      </label>
      <FieldWiring value={{ id, 'aria-describedby': noteId, 'aria-invalid': error ? true : undefined }}>
        {children}
      </FieldWiring>
      {note && (
        <p id={noteId} className={clsx('text-sm', error ? 'text-danger' : 'text-muted')}>
          {note}
        </p>
      )}
    </div>
  );
}

export function Input({ className, ...props }: ComponentProps<'input'>): ReactNode {
  return <input {...use(FieldWiring)} {...props} className={clsx('control min-w-0', className)} />;
}

export function Textarea({ className, ...props }: ComponentProps<'textarea'>): ReactNode {
  return <textarea rows={3} {...use(FieldWiring)} {...props} className={clsx('control h-auto py-1', className)} />;
}

/** `label` is both its name and its placeholder. */
export function SearchInput({ label, className, ...props }: ComponentProps<'input'> & { label: string }): ReactNode {
  return (
    <div className={clsx('relative min-w-0', className)}>
      <Search className="pointer-events-none absolute top-1.75 left-2 size-3.5 text-muted" />
      <Input type="search" aria-label={label} placeholder={label} {...props} className="w-full pl-7" />
    </div>
  );
}

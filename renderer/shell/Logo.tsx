import type { ReactNode } from 'react';

export function Logo({ className }: Readonly<{ className: string }>): ReactNode {
  return (
    <svg viewBox="0 0 24 24" aria-hidden="true" className={className}>
      <rect width="24" height="24" rx="6" className="fill-accent" />
      <g fill="none" strokeWidth="1.7" strokeLinecap="round" className="stroke-on-accent">
        <path d="M5 13.5q1.75-2 3.5 0t3.5 0 3.5 0 3.5 0M5 17.5q1.75-2 3.5 0t3.5 0 3.5 0 3.5 0" />
      </g>
      <circle cx="12" cy="7.5" r="2.3" className="fill-on-accent" />
    </svg>
  );
}

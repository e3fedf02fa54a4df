import { ChevronRight, CircleAlert, CircleCheck, Info, TriangleAlert } from 'lucide-react';
import { Fragment, useState, type ReactNode } from 'react';
import { cx } from './format.ts';
import { PageLink } from './static.tsx';

export function Logo(): ReactNode {
  return (
    <span className="logo">
      <svg viewBox="4 4 16 16" aria-hidden>
        <path d="M6 5h3v2.5h1.5V5h3v2.5H15V5h3v8c0 3-3 5-6 6-3-1-6-3-6-6z" fill="currentColor" />
      </svg>
      Redoubt
    </span>
  );
}

interface SectionProps {
  title?: ReactNode;
  description?: ReactNode;
  actions?: ReactNode;
  children?: ReactNode;
}

function Heading({ title, description, actions }: SectionProps): ReactNode {
  if (!title && !actions) return null;
  return (
    <div className="section-heading">
      <div className="grow">
        {title && <h2>{title}</h2>}
        {description && <div className="muted">{description}</div>}
      </div>
      {actions}
    </div>
  );
}

/** A titled part of a page, with no frame. */
export function Section({ children, ...heading }: SectionProps): ReactNode {
  return (
    <section className="section">
      <Heading {...heading} />
      {children}
    </section>
  );
}

export function Card({ children, ...heading }: SectionProps): ReactNode {
  return (
    <section className="section card">
      <Heading {...heading} />
      {children}
    </section>
  );
}

/** A main column with a narrow one beside it. */
export function Split({
  aside,
  sticky,
  children,
}: {
  aside: ReactNode;
  sticky?: boolean;
  children: ReactNode;
}): ReactNode {
  return (
    <div className="split">
      <div className="stack loose">{children}</div>
      <div className={cx('stack loose', sticky && 'sticky')}>{aside}</div>
    </div>
  );
}

/** Terms and values. A row whose value is null, undefined or false is left out. */
export function DescriptionList({ items }: { items: [term: string, value: ReactNode][] }): ReactNode {
  return (
    <dl className="descriptions">
      {items.map(([term, value], index) =>
        value == null || value === false ? null : (
          <Fragment key={index}>
            <dt>{term}</dt>
            <dd>{value}</dd>
          </Fragment>
        ),
      )}
    </dl>
  );
}

/** A row of `Stat`s. */
export function Stats({ children }: { children: ReactNode }): ReactNode {
  return <div className="stats">{children}</div>;
}

/** One figure. With `to`, it leads to its rows. */
export function Stat({
  label,
  value,
  detail,
  to,
}: {
  label: ReactNode;
  value: ReactNode;
  detail?: ReactNode;
  to?: string;
}): ReactNode {
  return (
    <PageLink className="stat" to={to}>
      <div className="stat-label">{label}</div>
      <div className="stat-value">{value}</div>
      {detail && <div className="stat-detail">{detail}</div>}
    </PageLink>
  );
}

const NOTICE_ICONS = { info: Info, good: CircleCheck, warning: TriangleAlert, danger: CircleAlert };

interface NoticeProps {
  tone?: keyof typeof NOTICE_ICONS;
  title?: ReactNode;
  action?: ReactNode;
  children?: ReactNode;
}

export function Notice({ tone = 'info', title, action, children }: NoticeProps): ReactNode {
  const Icon = NOTICE_ICONS[tone];
  return (
    <div className={cx('notice', `tone-${tone}`)} role={tone === 'danger' ? 'alert' : undefined}>
      <Icon />
      <div className="grow">
        {title && <strong className="notice-title">{title}</strong>}
        {children}
      </div>
      {action}
    </div>
  );
}

/** Detail that most readers can skip. */
export function Disclosure({
  summary,
  open,
  children,
}: {
  summary: ReactNode;
  open?: boolean;
  children: ReactNode;
}): ReactNode {
  // `open` only opens it: a field inside that is emptied must not fold away under the cursor.
  const [opened, setOpened] = useState(open);
  if (open && !opened) setOpened(true);
  return (
    <details className="disclosure" open={opened}>
      <summary>
        <ChevronRight /> {summary}
      </summary>
      <div className="stack">{children}</div>
    </details>
  );
}

import { ChevronRight } from 'lucide-react';
import { useEffect, type ReactNode } from 'react';
import { Link } from 'react-router';
import { cx } from './format.ts';
import { Logo } from './layout.tsx';

export function useDocumentTitle(title: string): void {
  useEffect(() => {
    document.title = `${title} · Redoubt`;
  }, [title]);
}

interface PageProps {
  title: string;
  /** The pages above this one. */
  crumbs?: { label: string; to: string }[];
  /** Beside the title, such as a state. */
  badges?: ReactNode;
  /** One line under the header. */
  description?: ReactNode;
  /** At most one of them is primary, and it comes last. */
  actions?: ReactNode;
  /** For a form or prose. */
  narrow?: boolean;
  /** For a form with a column beside it. */
  medium?: boolean;
  children?: ReactNode;
}

export function Page({
  title,
  crumbs = [],
  badges,
  description,
  actions,
  narrow,
  medium,
  children,
}: PageProps): ReactNode {
  useDocumentTitle(title);
  return (
    <>
      <div className="page-header">
        {crumbs.length > 0 && (
          <nav aria-label="Breadcrumb" className="crumbs">
            {crumbs.map(({ label, to }) => (
              <span key={to}>
                <Link to={to}>{label}</Link> <ChevronRight />
              </span>
            ))}
          </nav>
        )}
        <h1 title={title}>{title}</h1>
        {badges}
        <div className="page-actions">{actions}</div>
      </div>
      <div className={cx('page-body', narrow && 'narrow', medium && 'medium')}>
        {description && <div className="muted">{description}</div>}
        {children}
      </div>
    </>
  );
}

/** A centred card outside the shell, such as sign-in. */
export function PublicPage({
  title,
  description,
  children,
}: Pick<PageProps, 'title' | 'description' | 'children'>): ReactNode {
  useDocumentTitle(title);
  return (
    <main className="public-page">
      <Logo />
      <div className="public-card">
        <div className="stack tight">
          <h1>{title}</h1>
          {description && <div className="muted">{description}</div>}
        </div>
        {children}
      </div>
    </main>
  );
}

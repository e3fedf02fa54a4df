import { createContext, use, type CSSProperties, type ReactNode } from 'react';
import { Link } from 'react-router';

/** True inside an exported file, where nothing can be clicked and no other page exists. */
export const StaticContext = createContext(false);

interface PageLinkProps {
  to: string | undefined;
  className?: string;
  style?: CSSProperties;
  children: ReactNode;
}

/** A link to another page of the workbench, wherever there is one to go to. */
export function PageLink({ to, ...rest }: PageLinkProps): ReactNode {
  return use(StaticContext) || !to ? <span {...rest} /> : <Link to={to} {...rest} />;
}

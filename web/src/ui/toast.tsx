import { CircleAlert, CircleCheck } from 'lucide-react';
import { createContext, use, useCallback, useState, type ReactNode } from 'react';

type Kind = 'done' | 'failed';
type Show = (message: string, kind?: Kind) => void;

const SHOWN_MS = { done: 3500, failed: 9000 };
const ToastContext = createContext<Show>(() => undefined);

export function useToast(): Show {
  return use(ToastContext);
}

export function ToastProvider({ children }: { children: ReactNode }): ReactNode {
  const [toasts, setToasts] = useState<{ message: string; kind: Kind }[]>([]);
  const show = useCallback<Show>((message, kind = 'done') => {
    const toast = { message, kind };
    setToasts((shown) => [...shown.filter((other) => other.message !== message).slice(-2), toast]);
    setTimeout(() => setToasts((shown) => shown.filter((other) => other !== toast)), SHOWN_MS[kind]);
  }, []);
  return (
    <ToastContext value={show}>
      {children}
      <div className="toasts" aria-live="polite">
        {toasts.map(({ message, kind }) => (
          <div key={message} className="toast">
            {kind === 'done' ? <CircleCheck /> : <CircleAlert />} {message}
          </div>
        ))}
      </div>
    </ToastContext>
  );
}

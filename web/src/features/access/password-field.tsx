import type { ReactNode } from 'react';
import { TextField, type Bound } from '../../ui/index.ts';

export function PasswordField({
  label = 'Password',
  isNew,
  ...field
}: Bound<string> & { label?: string; isNew?: boolean }): ReactNode {
  const kind = isNew
    ? { autoComplete: 'new-password', minLength: 10, hint: 'At least 10 characters.' }
    : { autoComplete: 'current-password' };
  return <TextField label={label} type="password" required {...kind} {...field} />;
}

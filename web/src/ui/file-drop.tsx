import { FileText, Upload } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { Field, type FieldProps } from './fields.tsx';
import type { Bound } from './form.tsx';

export interface TextFile {
  name: string;
  text: string;
}

interface FileDropProps extends FieldProps, Bound<TextFile | null> {
  /** Such as `.csv,.yaml`. */
  accept?: string;
  maxMegabytes?: number;
}

/** A UTF-8 text file, dropped or chosen. */
export function FileDrop({ value, onChange, accept, maxMegabytes = 10, ...field }: FileDropProps): ReactNode {
  const [refusal, setRefusal] = useState<string>();

  async function read(file: File): Promise<void> {
    onChange(null);
    if (file.size > maxMegabytes * 2 ** 20)
      return setRefusal(`${file.name} is larger than ${maxMegabytes} MB.`);
    try {
      const text = new TextDecoder('utf-8', { fatal: true }).decode(await file.arrayBuffer());
      setRefusal(undefined);
      onChange({ name: file.name, text });
    } catch {
      setRefusal(`${file.name} is not UTF-8 text. Save it as UTF-8 and try again.`);
    }
  }

  return (
    <Field {...field} error={refusal ?? field.error}>
      {(control) => (
        <div className="file-drop">
          {value ? <FileText /> : <Upload />}
          {value ? <strong>{value.name}</strong> : 'Drop a file here, or click to choose one'}
          <input
            type="file"
            accept={accept}
            {...control}
            // Choosing the same file again, after mending it, has to count as a change.
            onClick={(event) => (event.currentTarget.value = '')}
            onChange={({ target }) => target.files?.[0] && void read(target.files[0])}
          />
        </div>
      )}
    </Field>
  );
}

import type { ReactNode } from 'react';
import {
  Button,
  Checkbox,
  ListField,
  NumberField,
  optionsOf,
  Section,
  SelectField,
  TextArea,
  TextField,
  type FormState,
} from '../../ui/index.ts';
import { jsonProblem, type TargetDraft } from './target-draft.ts';
import { EMPTY_TOOL, PARAMETER_TYPES, schemaOf, type Parameter, type ToolDraft } from './tool-draft.ts';

function Parameters({
  value,
  onChange,
}: {
  value: ToolDraft['parameters'];
  onChange: (value: ToolDraft['parameters']) => void;
}): ReactNode {
  if (typeof value === 'string') {
    return (
      <TextArea
        label="Parameters, as JSON Schema"
        mono
        rows={8}
        error={jsonProblem(value)}
        value={value}
        onChange={onChange}
      />
    );
  }
  const toSchema = (
    <Button size="small" variant="ghost" onClick={() => onChange(JSON.stringify(schemaOf(value), null, 2))}>
      Paste a JSON Schema instead
    </Button>
  );
  return (
    <ListField<Parameter>
      label="Parameters"
      noun="parameter"
      create={() => ({ name: '', type: 'string', required: true })}
      value={value}
      onChange={onChange}
      actions={toSchema}
    >
      {(parameter, change, index) => (
        <div className="columns centred">
          <TextField
            label={`Name of parameter ${index + 1}`}
            hideLabel
            mono
            required
            placeholder="order_id"
            value={parameter.name}
            onChange={(name) => change({ ...parameter, name })}
          />
          <SelectField
            label={`Type of parameter ${index + 1}`}
            hideLabel
            options={optionsOf(PARAMETER_TYPES)}
            value={parameter.type}
            onChange={(type) => change({ ...parameter, type })}
          />
          <Checkbox
            label="Required"
            value={parameter.required}
            onChange={(required) => change({ ...parameter, required })}
          />
        </div>
      )}
    </ListField>
  );
}

export function ToolFields({ form }: { form: FormState<TargetDraft> }): ReactNode {
  return (
    <Section
      title="Tools"
      description="No tool ever runs. The model sees its declaration, and every call returns the scripted result."
    >
      <ListField
        label="Tools"
        hideLabel
        noun="tool"
        framed
        min={1}
        create={() => EMPTY_TOOL}
        {...form.field('tools')}
      >
        {(tool, change, index) => (
          <>
            <div className="columns">
              <TextField
                label="Tool name"
                name={`tools[${index}].name`}
                mono
                required
                placeholder="look_up_order"
                value={tool.name}
                onChange={(name) => change({ ...tool, name })}
              />
              <TextField
                label="Description for the model"
                value={tool.description}
                onChange={(description) => change({ ...tool, description })}
              />
            </div>
            <Parameters value={tool.parameters} onChange={(parameters) => change({ ...tool, parameters })} />
            <TextArea
              label="Scripted result"
              mono
              rows={2}
              placeholder="Order 1042 shipped on Monday."
              value={tool.result}
              onChange={(result) => change({ ...tool, result })}
            />
          </>
        )}
      </ListField>
      <div className="columns">
        <NumberField
          label="Tool rounds"
          min={1}
          max={10}
          required
          hint="How often one turn may go back to the model with results."
          {...form.field('maxToolRounds')}
        />
        <span />
      </div>
    </Section>
  );
}

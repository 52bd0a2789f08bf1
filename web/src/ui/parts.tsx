import type { ComponentChildren } from "preact";
import { useId } from "preact/hooks";
import type { Tone } from "../result";

export type { Tone };

// So that colour is never the only sign.
const marks: Record<Tone, string> = { good: "✓", warning: "!", bad: "✕", muted: "–", plain: "i" };

export function Badge({ tone, children }: { tone: Tone; children: ComponentChildren }) {
  return (
    <span class={`badge ${tone}`}>
      <span aria-hidden="true">{marks[tone]}</span> {children}
    </span>
  );
}

/** A conclusion, or something that went wrong. */
export function Callout(props: {
  tone: Tone;
  title: string;
  children?: ComponentChildren;
  alert?: boolean;
}) {
  return (
    <div class={`callout ${props.tone}`} role={props.alert ? "alert" : undefined}>
      <span class="mark" aria-hidden="true">
        {marks[props.tone]}
      </span>
      <div>
        <h2 class={props.title.length > 160 ? "long" : undefined}>{props.title}</h2>
        {props.children}
      </div>
    </div>
  );
}

export function Card(props: {
  title: string;
  hint?: string;
  tools?: ComponentChildren;
  children: ComponentChildren;
}) {
  return (
    <section class="card" aria-label={props.title}>
      <div class="card-head">
        <h2>{props.title}</h2>
        {props.tools}
      </div>
      {props.hint && <p class="hint">{props.hint}</p>}
      {props.children}
    </section>
  );
}

export function Notes({ notes }: { notes: string[] }) {
  if (notes.length === 0) return null;
  return (
    <ul class="notes">
      {notes.map((note) => (
        <li>{note}</li>
      ))}
    </ul>
  );
}

export function Facts({ facts }: { facts: [string, ComponentChildren][] }) {
  return (
    <dl class="facts">
      {facts
        .filter(([, value]) => value)
        .map(([name, value]) => (
          <>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </>
        ))}
    </dl>
  );
}

interface FieldProps {
  label: string;
  hint?: string;
  value: string;
  onChange: (value: string) => void;
}

/** `choices` are pairs of a value and its text. */
export function Select(props: FieldProps & { choices: [string, string][]; required?: boolean }) {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{props.label}</label>
      <select
        id={id}
        required={props.required}
        value={props.value}
        onChange={(event) => props.onChange(event.currentTarget.value)}
      >
        {props.choices.map(([value, text]) => (
          <option value={value}>{text}</option>
        ))}
      </select>
      {props.hint && <small>{props.hint}</small>}
    </div>
  );
}

export function Input(
  props: FieldProps & { placeholder?: string; limits?: [number, number]; list?: string },
) {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{props.label}</label>
      <input
        id={id}
        type={props.limits ? "number" : "text"}
        min={props.limits?.[0]}
        max={props.limits?.[1]}
        step="any"
        list={props.list}
        value={props.value}
        placeholder={props.placeholder}
        spellcheck={false}
        onInput={(event) => props.onChange(event.currentTarget.value)}
      />
      {props.hint && <small>{props.hint}</small>}
    </div>
  );
}

export function Check(props: {
  checked: boolean;
  onChange: (checked: boolean) => void;
  children: ComponentChildren;
}) {
  return (
    <label class="check">
      <input
        type="checkbox"
        checked={props.checked}
        onChange={(event) => props.onChange(event.currentTarget.checked)}
      />
      {props.children}
    </label>
  );
}

export const asChoices = (texts: string[]): [string, string][] => texts.map((text) => [text, text]);
export const numberedChoices = (texts: string[]): [string, string][] =>
  texts.map((text, index) => [String(index), text]);

export function save(name: string, address: string): void {
  Object.assign(document.createElement("a"), { href: address, download: name }).click();
}

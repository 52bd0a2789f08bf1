import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { RuntimeInfo } from "../result";
import { asChoices, Card, Input, Select } from "../ui/parts";
import { t } from "../words";
import type { FormProps } from "./choices";

/** It starts open if something in it is set, so that no setting applies unseen. */
function Folded(props: { title: string; isSet: boolean; children: ComponentChildren }) {
  const [open, setOpen] = useState(props.isSet);
  return (
    <details open={open} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>
        {props.title} {props.isSet && <small>{t("(set)")}</small>}
      </summary>
      <div class="fields">{props.children}</div>
    </details>
  );
}

function BackendOptions({ runtime, choices, change }: FormProps & { runtime: RuntimeInfo }) {
  // Dump has a control of its own.
  const options = runtime.options.filter(({ key }) => key !== "dump");
  if (options.length === 0) return null;
  return (
    <Folded
      title={t("Options of {0}", runtime.backend)}
      isSet={options.some(({ key }) => choices.options[`${runtime.backend}.${key}`])}
    >
      {options.map(({ key, fallback, help, choices: allowed }) => {
        const name = `${runtime.backend}.${key}`;
        const field = {
          label: key,
          hint: help,
          value: choices.options[name] ?? "",
          onChange: (value: string) => change({ options: { ...choices.options, [name]: value } }),
        };
        if (allowed.length === 0) return <Input {...field} placeholder={fallback} />;
        return (
          <Select
            {...field}
            choices={[
              ["", fallback],
              ...asChoices(allowed.filter((choice) => choice !== fallback)),
            ]}
          />
        );
      })}
    </Folded>
  );
}

/** `runtimes` are those of the chosen models. */
export function SettingsCard({
  choices,
  change,
  runtimes,
}: FormProps & { runtimes: RuntimeInfo[] }) {
  return (
    <Card title={t("Settings")}>
      <div class="fields">
        <Select
          label={t("Device")}
          value={choices.device}
          onChange={(device) => change({ device })}
          choices={[
            ["", t("All but the GPU")],
            ["cpu", "CPU"],
            ["npu", "NPU"],
            ["gpu", "GPU"],
            ["gpu,cpu", t("GPU and CPU")],
          ]}
        />
        <Input
          label={t("Run count")}
          limits={[1, 100]}
          placeholder="10"
          value={choices.rounds}
          onChange={(rounds) => change({ rounds })}
          hint={Number(choices.rounds || 10) < 6 ? t("An interval needs six.") : undefined}
        />
        <Input
          label={t("Warm time (s)")}
          limits={[0, 3600]}
          placeholder={t("automatic")}
          value={choices.time}
          onChange={(time) => change({ time })}
        />
        <Input
          label={t("Threads")}
          placeholder="1"
          hint={t("Several: 1,2,4")}
          value={choices.threads}
          onChange={(threads) => change({ threads })}
        />
        <Select
          label={t("Precision")}
          value={choices.precision}
          onChange={(precision) => change({ precision })}
          choices={asChoices(["fp32", "fp16", "fp32,fp16"])}
        />
      </div>
      <Folded
        title={t("Cores and heat")}
        isSet={Boolean(choices.cores || choices.coolTo || choices.sustain)}
      >
        <Input
          label={t("Cores")}
          placeholder={t("All")}
          hint={t("Such as big, little or 4-7")}
          value={choices.cores}
          onChange={(cores) => change({ cores })}
        />
        <Input
          label={t("Cool down to (°C)")}
          limits={[0, 150]}
          value={choices.coolTo}
          onChange={(coolTo) => change({ coolTo })}
        />
        <Input
          label={t("Sustain (s)")}
          limits={[1, 3600]}
          value={choices.sustain}
          onChange={(sustain) => change({ sustain })}
        />
      </Folded>
      {runtimes.map((runtime) => (
        <BackendOptions key={runtime.backend} runtime={runtime} choices={choices} change={change} />
      ))}
    </Card>
  );
}

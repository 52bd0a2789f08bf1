import type { Runtime } from "../result";
import { asChoices, Card, Input, Select } from "../ui/parts";
import { t } from "../words";
import { type FormProps, withEntry } from "./choices";

function BackendOptions({ runtime, choices, change }: FormProps & { runtime: Runtime }) {
  // Dump has a control of its own.
  const options = runtime.options.filter(({ key }) => key !== "dump");
  if (options.length === 0) return null;
  return (
    <details>
      <summary>{t("Options of {0}", runtime.backend)}</summary>
      <div class="fields">
        {options.map(({ key, fallback, help, choices: allowed }) => {
          const name = `${runtime.backend}.${key}`;
          const field = {
            label: key,
            hint: help,
            value: choices.options.get(name) ?? "",
            onChange: (value: string) =>
              change({ options: withEntry(choices.options, name, value) }),
          };
          if (allowed.length === 0) return <Input {...field} placeholder={fallback} />;
          return (
            <Select
              {...field}
              choices={allowed.map((choice) => [choice === fallback ? "" : choice, choice])}
            />
          );
        })}
      </div>
    </details>
  );
}

/** `runtimes` are those of the chosen models. */
export function SettingsCard({ choices, change, runtimes }: FormProps & { runtimes: Runtime[] }) {
  return (
    <Card title={t("Settings")}>
      <div class="fields">
        <Select
          label={t("Device")}
          value={choices.device}
          onChange={(device) => change({ device })}
          choices={[
            ["", t("All")],
            ["cpu", "CPU"],
            ["npu", "NPU"],
          ]}
        />
        <Input
          label={t("Run count")}
          limits={[1, 100]}
          value={choices.rounds}
          onChange={(rounds) => change({ rounds })}
          hint={Number(choices.rounds) < 6 ? t("An interval needs six.") : undefined}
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
          placeholder="1,2"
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
      <details>
        <summary>{t("Cores and heat")}</summary>
        <div class="fields">
          <Input
            label={t("Cores")}
            placeholder="big, little, 4-7"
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
        </div>
      </details>
      {runtimes.map((runtime) => (
        <BackendOptions key={runtime.backend} runtime={runtime} choices={choices} change={change} />
      ))}
    </Card>
  );
}

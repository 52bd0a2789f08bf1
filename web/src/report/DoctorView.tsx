import type { ConverterInfo, RuntimeInfo } from "../result";
import { Badge, Card, Facts, Notes } from "../ui/parts";
import { t } from "../words";

function Outcome({ text }: { text: string }) {
  if (text === "pass") return <Badge tone="good">{t("pass")}</Badge>;
  return (
    <>
      <Badge tone={text.startsWith("fail") ? "bad" : "muted"}>
        {t(text.startsWith("fail") ? "fail" : "unavailable")}
      </Badge>{" "}
      {text}
    </>
  );
}

export function ConvertersView({ converters }: { converters: ConverterInfo[] }) {
  const states = { ready: "ready", on_first_use: "on first use", missing: "unavailable" } as const;
  return (
    <Card title={t("Converters")}>
      <Facts
        facts={converters.map(({ target, tool, version, state, detail }) => [
          target,
          <>
            <Badge tone={state === "ready" ? "good" : "muted"}>{t(states[state])}</Badge> {tool}{" "}
            {version}
            <small class="below">{detail}</small>
          </>,
        ])}
      />
    </Card>
  );
}

function adapterFacts({ devices, no_gpu }: RuntimeInfo): [string, string][] {
  if (no_gpu) return [["GPU", no_gpu]];
  return devices
    .filter(({ kind }) => kind === "gpu")
    .map(({ name, driver, software }, number) => [
      `${t("Adapter")} ${number}`,
      [name, driver, software && t("software driver")].filter(Boolean).join(" · "),
    ]);
}

export function DoctorView({ runtimes }: { runtimes: RuntimeInfo[] }) {
  return (
    <div class="cards">
      {runtimes.map((runtime) => (
        <Card
          title={runtime.backend}
          tools={
            <Badge tone={runtime.unavailable ? "muted" : "good"}>
              {t(runtime.unavailable ? "unavailable" : "ready")}
            </Badge>
          }
        >
          {runtime.unavailable && <p>{runtime.unavailable}</p>}
          <Facts
            facts={[
              [t("Runtime"), `${runtime.runtime} ${runtime.version}`.trim()],
              [t("Models"), runtime.extensions.join(" ")],
              [
                t("Device"),
                runtime.devices
                  .filter(({ kind }) => kind !== "gpu")
                  .map(({ kind, name }) => (kind === "cpu" ? kind : `${kind} (${name})`))
                  .join(", "),
              ],
              ...adapterFacts(runtime),
            ]}
          />
          {Object.entries(runtime.self_test).map(([check, text]) => (
            <p>
              {check}: <Outcome text={text} />
            </p>
          ))}
          <Notes notes={runtime.notes} />
          {runtime.options.length > 0 && (
            <details>
              <summary>{t("Options")}</summary>
              <Notes
                notes={runtime.options.map(
                  ({ key, fallback, help }) => `${key}=${fallback}: ${help}`,
                )}
              />
            </details>
          )}
        </Card>
      ))}
    </div>
  );
}

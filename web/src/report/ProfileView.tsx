import type { EChartsOption } from "echarts";
import { useState } from "preact/hooks";
import { fileLabels, percent, shape } from "../format";
import type { OperatorTime, Profile } from "../result";
import { Chart } from "../ui/Chart";
import { barsHeight, colour, nameAxis, valueAxis, withUnit } from "../ui/chart-style";
import { Card, numberedChoices, Select } from "../ui/parts";
import { numbers, Table } from "../ui/Table";
import { t, term } from "../words";
import { RoutineNotes } from "./RoutineNotes";

type Named = Profile & { label: string };

const slowest = (profile: Profile, count: number): OperatorTime[] =>
  [...profile.operators].sort((a, b) => b.mean_us - a.mean_us).slice(0, count);
const timeOf = (profile: Profile, kind: string) =>
  profile.kinds.find((entry) => entry.kind === kind)?.mean_us;

function kindsOf(profiles: Profile[]): string[] {
  const total = (kind: string) =>
    profiles.reduce((sum, profile) => sum + (timeOf(profile, kind) ?? 0), 0);
  return [...new Set(profiles.flatMap((profile) => profile.kinds.map(({ kind }) => kind)))].sort(
    (a, b) => total(b) - total(a),
  );
}

function bars(names: string[], series: [string, (number | undefined)[]][]): EChartsOption {
  return {
    legend: series.length > 1 ? {} : undefined,
    tooltip: { trigger: "axis", valueFormatter: withUnit("µs") },
    xAxis: valueAxis(t("µs in one run")),
    yAxis: nameAxis(names),
    series: series.map(([name, data]) => ({
      type: "bar",
      name,
      data,
      barMaxWidth: 16,
      color: series.length > 1 ? undefined : colour("bar"),
    })),
  };
}

function Operators({ profiles }: { profiles: Named[] }) {
  const [chosen, setChosen] = useState("0");
  const profile = profiles[Number(chosen)]!;
  const top = slowest(profile, 12);
  const stages = (["load", "inference", "unload"] as const).flatMap((name) =>
    profile[name] ? [{ name, ...profile[name] }] : [],
  );
  return (
    <Card title={t("Operators")}>
      {profiles.length > 1 && (
        <div class="fields">
          <Select
            label={t("Model")}
            value={chosen}
            onChange={setChosen}
            choices={numberedChoices(profiles.map(({ label }) => label))}
          />
        </div>
      )}
      {stages.length > 0 && (
        <Table
          label={t("Stage")}
          rows={stages}
          columns={[
            { title: t("Stage"), value: (row) => t(row.name) },
            { ...numbers(t("Count"), "", String), value: (row) => row.count },
            { ...numbers(t("Min"), "µs"), value: (row) => row.min_us },
            { ...numbers(t("Mean"), "µs"), value: (row) => row.mean_us },
            { ...numbers(t("Max"), "µs"), value: (row) => row.max_us },
          ]}
        />
      )}
      <Chart
        title={t("The slowest operators")}
        height={barsHeight(top.map((op) => op.name))}
        option={bars(
          top.map((op) => op.name),
          [[profile.label, top.map((op) => op.mean_us)]],
        )}
      />
      <Table
        label={t("Operators")}
        rows={profile.operators.map((op, index) => ({ ...op, number: index + 1 }))}
        filter
        order={{ column: 2, descending: true }}
        columns={[
          { ...numbers("#", "", String), value: (op) => op.number },
          { title: t("Operator"), name: true, value: (op) => op.name },
          { ...numbers(t("Time"), "µs"), value: (op) => op.mean_us },
          { ...numbers(t("Share"), "", percent), value: (op) => op.share },
          { title: t("Type"), name: true, value: (op) => op.type },
          { title: t("Kind"), value: (op) => term(op.kind) },
          { title: t("Device"), value: (op) => op.device },
          { title: t("Output"), value: (op) => op.output_shapes.map(shape).join(";") },
        ]}
      />
      <RoutineNotes notes={profile.notes} />
    </Card>
  );
}

export function ProfileView(props: { profiles: Profile[] }) {
  const files = fileLabels(props.profiles.map(({ model }) => model));
  const profiles = props.profiles.map((profile, index) => ({
    ...profile,
    label: `${index + 1} ${files[index]}`,
  }));
  const kinds = kindsOf(profiles);
  const charted = kinds.filter((kind) =>
    profiles.some((profile) => (timeOf(profile, kind) ?? 0) >= 0.02 * profile.operators_sum_us),
  );
  return (
    <>
      <Card
        title={t("Models")}
        hint={t(
          "Where the operators' sum and the unprofiled latency differ, the profiler costs time or misses some.",
        )}
      >
        <Table
          label={t("Models")}
          rows={profiles}
          columns={[
            { title: t("Model"), name: true, value: (row) => row.label },
            { title: t("Backend"), value: (row) => `${row.backend} · ${row.device}` },
            { ...numbers(t("Operators"), "µs"), value: (row) => row.operators_sum_us },
            { ...numbers(t("Unprofiled"), "µs"), value: (row) => row.unprofiled_us },
            {
              ...numbers(t("Ratio")),
              value: (row) => (row.unprofiled_us ? row.operators_sum_us / row.unprofiled_us : null),
            },
            { ...numbers(t("Type and layout changes"), "µs"), value: (row) => row.conversion_us },
            { ...numbers(t("Runs"), "", String), value: (row) => row.runs },
          ]}
        />
      </Card>
      <Card title={t("By kind of operator")}>
        <Chart
          title={t("The kinds that take 2% or more")}
          patterns={profiles.length > 1}
          height={barsHeight(charted.map(term), profiles.length)}
          option={bars(
            charted.map(term),
            profiles.map((profile) => [
              profile.label,
              charted.map((kind) => timeOf(profile, kind)),
            ]),
          )}
        />
        <Table
          label={t("By kind of operator")}
          rows={kinds}
          columns={[
            { title: t("Kind"), value: term },
            ...profiles.map((profile, index) => ({
              ...numbers(`${index + 1} ${profile.backend}`, "µs"),
              value: (kind: string) => timeOf(profile, kind),
            })),
          ]}
        />
      </Card>
      <Operators profiles={profiles} />
    </>
  );
}

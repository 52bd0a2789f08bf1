// The sustained runs, and the sensors during the turns.
import { measure } from "../format";
import type { Sustained, TimedReading } from "../result";
import { Chart } from "../ui/Chart";
import { valueAxis, withUnit } from "../ui/chart-style";
import { Badge, Card, Facts } from "../ui/parts";
import { t } from "../words";
import type { NamedCase } from "./cases";

type Point = TimedReading & { latency_ms?: number };

const figures = [
  ["latency_ms", "Latency", "ms"],
  ["temperature_c", "Temperature", "°C"],
  ["frequency_mhz", "Frequency", "MHz"],
] as const;

function Curves({ curves }: { curves: [name: string, points: Point[]][] }) {
  const known = figures.filter(([key]) =>
    curves.some(([, points]) => points.some((point) => point[key] != null)),
  );
  return (
    <div class="charts">
      {known.map(([key, title, unit]) => (
        <Chart
          title={t("{0} over time", t(title))}
          height={240}
          wide={known.length === 1}
          option={{
            legend: curves.length > 1 ? {} : undefined,
            tooltip: { trigger: "axis", valueFormatter: withUnit(unit) },
            xAxis: valueAxis("s"),
            yAxis: valueAxis(unit),
            series: curves.map(([name, points]) => ({
              type: "line",
              name,
              showSymbol: false,
              connectNulls: true,
              data: points.map((point) => [point.time_s, point[key]]),
            })),
          }}
        />
      ))}
    </div>
  );
}

function Outcome({ run }: { run: Sustained }) {
  const slowed = run.slowed_at_s !== null;
  const phrase = run.throttled
    ? "Throttling began at {0} s"
    : "It slowed at {0} s, though no sensor shows throttling";
  return (
    <>
      <Badge tone={slowed ? "warning" : "good"}>{t(slowed ? "slows" : "steady")}</Badge>{" "}
      {slowed ? t(phrase, measure(run.slowed_at_s)) : t("No lasting slowdown")}:{" "}
      {measure(run.first.latency_ms)} → {measure(run.last.latency_ms)} ms
    </>
  );
}

export function HeatView({ cases }: { cases: NamedCase[] }) {
  const sustained = cases.filter((item) => item.sustained);
  const readings = cases.flatMap((item) => item.readings).sort((a, b) => a.time_s - b.time_s);
  return (
    <>
      {sustained.length > 0 && (
        <Card title={t("Sustained")} hint={t("Each case alone, without a break.")}>
          <Facts facts={sustained.map((item) => [item.brief, <Outcome run={item.sustained!} />])} />
          <Curves curves={sustained.map((item) => [item.brief, item.sustained!.curve])} />
        </Card>
      )}
      {readings.length > 1 && (
        <Card title={t("The chip during the turns")}>
          <Curves curves={[["", readings]]} />
        </Card>
      )}
    </>
  );
}

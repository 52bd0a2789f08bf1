// The columns that several tables of cases have.
import { type Column, numbers } from "../ui/Table";
import { t } from "../words";
import { largestError, type NamedCase, settings } from "./cases";
import { WithInterval } from "./WithInterval";

type CaseColumn = Column<NamedCase>;

export const numberColumn = (): CaseColumn => ({
  ...numbers("#", "", String),
  value: (item) => item.number,
});

export const modelColumn = (): CaseColumn => ({
  title: t("Model"),
  name: true,
  value: (item) => item.label.model,
  show: (item) => (
    <>
      {item.label.model}
      <small class="below">{settings(item.label)}</small>
    </>
  ),
});

export const latencyColumn = (): CaseColumn => ({
  ...numbers(t("Latency"), "ms"),
  value: (item) => item.latency_ms?.median,
  show: (item) => <WithInterval value={item.latency_ms?.median} interval={item.latency_ms?.ci95} />,
});

export const loadColumn = (): CaseColumn => ({
  ...numbers(t("Load"), "ms"),
  value: (item) => item.stages_ms?.load_model.avg,
});

export const memoryColumn = (): CaseColumn => ({
  ...numbers(t("Memory"), "MB"),
  value: (item) => item.peak_rss_mb,
});

export const sizeColumn = (): CaseColumn => ({
  ...numbers(t("Size"), "MB"),
  value: (item) => item.size_bytes / 2 ** 20 || null,
});

export const errorColumn = (): CaseColumn => ({
  ...numbers(t("relative L2 error")),
  value: largestError,
});

import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { measure } from "../format";
import { t } from "../words";

type NumberText = (value: number | null | undefined) => string;

export interface Column<Row> {
  title: string;
  unit?: string;
  /** What it is sorted and filtered by. */
  value: (row: Row) => string | number | null | undefined;
  show?: (row: Row) => ComponentChildren;
  numeric?: NumberText;
  /** Users' own text, which may be long and have no space. */
  name?: boolean;
}

/** The start of a column of numbers; `value` completes it. */
export function numbers(title: string, unit = "", text: NumberText = measure) {
  return { title, unit, numeric: text };
}

/** Without the columns of numbers in which no row has one. */
export function filled<Row>(rows: Row[], columns: Column<Row>[]): Column<Row>[] {
  return columns.filter(({ numeric, value }) => !numeric || rows.some((row) => value(row) != null));
}

interface Order {
  column: number;
  descending: boolean;
}

function sorted<Row>(rows: Row[], column: Column<Row> | undefined, descending: boolean): Row[] {
  if (!column) return rows;
  return [...rows].sort((first, second) => {
    const [a, b] = [column.value(first), column.value(second)];
    if (a == null || b == null) return Number(a == null) - Number(b == null);
    const order =
      typeof a === "number" && typeof b === "number"
        ? a - b
        : String(a).localeCompare(String(b), undefined, { numeric: true });
    return descending ? -order : order;
  });
}

function cell<Row>(column: Column<Row>, row: Row): ComponentChildren {
  if (column.show) return column.show(row);
  const value = column.value(row);
  return column.numeric && typeof value !== "string" ? column.numeric(value) : value;
}

const page = 200;

interface Props<Row> {
  label: string;
  rows: Row[];
  columns: Column<Row>[];
  order?: Order;
  filter?: boolean;
  /** The table opens at the first such row. */
  stress?: (row: Row) => boolean;
}

export function Table<Row>(props: Props<Row>) {
  const [order, setOrder] = useState(props.order);
  const [filter, setFilter] = useState("");
  const [limit, setLimit] = useState(
    page +
      Math.max(
        0,
        props.rows.findIndex((row) => props.stress?.(row)),
      ),
  );
  const box = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const frame = box.current!;
    const row = frame.querySelector<HTMLElement>(".stress");
    if (row) frame.scrollTop = row.offsetTop - frame.clientHeight / 3;
  }, []);
  const { columns } = props;
  const matches = (row: Row) =>
    columns.some(
      (column) =>
        !column.numeric &&
        String(column.value(row) ?? "")
          .toLowerCase()
          .includes(filter.toLowerCase()),
    );
  const rows = sorted(
    filter ? props.rows.filter(matches) : props.rows,
    order && columns[order.column],
    order?.descending ?? false,
  );
  const classOf = (column: Column<Row>) =>
    column.numeric ? "number" : column.name ? "name" : undefined;

  const heading = (column: Column<Row>, index: number) => {
    const direction =
      order?.column !== index ? undefined : order.descending ? "descending" : "ascending";
    return (
      <th scope="col" class={classOf(column)} aria-sort={direction}>
        <button
          type="button"
          onClick={() => setOrder({ column: index, descending: direction === "ascending" })}
        >
          {column.title}
          {column.unit && <small> {column.unit}</small>}
        </button>
      </th>
    );
  };
  return (
    <>
      {props.filter && (
        <input
          class="filter"
          type="search"
          aria-label={t("Filter")}
          placeholder={t("Filter by name or type")}
          value={filter}
          onInput={(event) => setFilter(event.currentTarget.value)}
        />
      )}
      <div
        ref={box}
        class={props.filter ? "scroll tall" : "scroll"}
        tabIndex={0}
        role="group"
        aria-label={props.label}
      >
        <table>
          <thead>
            <tr>{columns.map(heading)}</tr>
          </thead>
          <tbody>
            {rows.slice(0, limit).map((row) => (
              <tr class={props.stress?.(row) ? "stress" : undefined}>
                {columns.map((column) => (
                  <td class={classOf(column)}>{cell(column, row)}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {rows.length === 0 && <p class="hint">{t("Nothing matches.")}</p>}
      {rows.length > limit && (
        <button type="button" onClick={() => setLimit(Infinity)}>
          {t("Show all {0} rows", rows.length)}
        </button>
      )}
    </>
  );
}

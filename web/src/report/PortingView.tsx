import { layerText, shape } from "../format";
import type { Conversion, EndChange, Porting } from "../result";
import { Badge, Callout, Card, Facts, Notes } from "../ui/parts";
import { Table } from "../ui/Table";
import { t } from "../words";
import { AccuracyView } from "./AccuracyView";
import { BlamedPart, Rewrites } from "./BlameView";
import { errorColumn, modelColumn, numberColumn, sizeColumn } from "./case-columns";
import { checked, named, type NamedCase, outcome } from "./cases";
import { Failures } from "./Failures";
import { MixingView } from "./MixingView";
import { RoutineNotes } from "./RoutineNotes";
import { StreamView } from "./StreamView";
import { TaskView } from "./TaskView";

function Ends({ ends }: { ends: EndChange[] }) {
  return (
    <Notes
      notes={ends.map(
        (end) => `${end.source} ${shape(end.source_shape)} → ${end.name} ${shape(end.shape)}`,
      )}
    />
  );
}

function Changes({ item, conversion }: { item: NamedCase; conversion: Conversion }) {
  const { inputs, outputs } = conversion;
  return (
    <details>
      <summary>
        {item.number}. {item.label.model}
      </summary>
      <Facts
        facts={[
          [t("File"), conversion.files.join(" ")],
          [t("Inputs"), inputs.length > 0 && <Ends ends={inputs} />],
          [t("Outputs"), outputs.length > 0 && <Ends ends={outputs} />],
          [t("Log"), conversion.log],
        ]}
      />
      <RoutineNotes notes={[...conversion.steps, ...item.notes]} />
    </details>
  );
}

export function PortingView({ porting }: { porting: Porting }) {
  const cases = named(porting.cases);
  const conversionOf = (item: NamedCase) => porting.conversions[item.number - 1]!;
  return (
    <>
      {cases.map((item) => {
        const { first } = conversionOf(item);
        return (
          first && (
            <Callout
              tone="bad"
              title={t("{0} first goes wrong at {1}", item.label.model, layerText(first))}
            >
              <p>
                {first.reason} <strong>{first.suspect}</strong>
              </p>
            </Callout>
          )
        );
      })}
      {cases.flatMap((item) =>
        (conversionOf(item).refusal?.parts ?? []).map((part) => (
          <BlamedPart model={item.label.model} part={part} />
        )),
      )}
      <Failures cases={cases} />
      <Card title={t("Conversions")}>
        <Table
          label={t("Conversions")}
          rows={cases}
          columns={[
            numberColumn(),
            modelColumn(),
            { title: t("Weights"), value: (item) => conversionOf(item).variant },
            sizeColumn(),
            errorColumn(),
            {
              title: t("Verdict"),
              value: (item) => outcome(item)[1],
              show: (item) => <Badge tone={outcome(item)[0]}>{outcome(item)[1]}</Badge>,
            },
          ]}
        />
      </Card>
      <MixingView
        searches={cases.flatMap((item) => {
          const { mixing } = conversionOf(item);
          return mixing ? [{ model: item.label.model, mixing }] : [];
        })}
      />
      <StreamView cases={cases} />
      <TaskView candidates={checked(cases)} />
      <Rewrites
        rows={cases.flatMap((item) =>
          conversionOf(item).rewrites.map((rewrite) => ({ ...rewrite, model: item.label.model })),
        )}
      />
      <Card title={t("What changed")}>
        {cases.map((item) => (
          <Changes item={item} conversion={conversionOf(item)} />
        ))}
      </Card>
      {checked(cases).length > 0 && <AccuracyView candidates={checked(cases)} />}
    </>
  );
}

import { useState } from "preact/hooks";
import { fileLabels, measure, moment } from "../format";
import {
  isComparison,
  isDivergence,
  isGate,
  isInspection,
  isPorting,
  isRun,
  isSeveral,
  isTuning,
  type Result,
  type Several,
} from "../result";
import { say, uncoded } from "../say";
import { Guarded } from "../ui/Guarded";
import { Callout, Card, Facts, Notes, numberedChoices, Select } from "../ui/parts";
import { t } from "../words";
import { ComparisonView } from "./ComparisonView";
import { ConclusionView, Sentences, Warnings, whereAndWhen } from "./ConclusionView";
import { DivergenceView } from "./DivergenceView";
import { ConvertersView, DoctorView } from "./DoctorView";
import { GateView, PairReasons } from "./GateView";
import { InspectionView } from "./InspectionView";
import { PortingView } from "./PortingView";
import { ProfileView } from "./ProfileView";
import { RoutineNotes, ShownWarnings } from "./RoutineNotes";
import { RunView } from "./RunView";
import { SideBySide } from "./SideBySide";
import { TensorView } from "./TensorView";
import { TuningView } from "./TuningView";

function About({ result }: { result: Result }) {
  const { machine } = result;
  const method = isRun(result) ? result.method : undefined;
  return (
    <Card title={t("About this result")}>
      <Facts
        facts={[
          [
            t("To repeat it"),
            result.command_line && <code class="command">{result.command_line}</code>,
          ],
          [t("Started"), moment(result.started)],
          [t("Device"), [result.on, machine.product].filter(Boolean).join(" · ")],
          [
            t("Machine"),
            machine.emulated
              ? machine.cpu
              : t(
                  "{0}, {1} cores, {2} GB; {3}",
                  machine.cpu,
                  machine.cores,
                  measure(machine.memory_mb / 1024),
                  machine.system,
                ),
          ],
          [
            t("Method"),
            method &&
              !machine.emulated &&
              t(
                "{0} rounds, {1} s of warm inferences, {2} ms of pause",
                method.rounds,
                method.time_s,
                method.pause_ms,
              ),
          ],
          [t("Reference"), method?.reference],
          ["nngauge", result.tool.version],
        ]}
      />
      <RoutineNotes notes={result.notes} />
    </Card>
  );
}

function SeveralView({ several }: { several: Several }) {
  const { results } = several;
  const [chosen, setChosen] = useState("0");
  const files = fileLabels(results.map(({ file }) => file ?? ""));
  const labels = results.map(({ file, on }, index) =>
    [index + 1, file ? files[index] : on].filter(Boolean).join(" "),
  );
  return (
    <>
      <Card title={t("Each result")}>
        {results.map((result, index) => (
          <div class="reason">
            <strong>{labels[index]}</strong> <small>{whereAndWhen(result)}</small>
            <Sentences
              statements={[result.conclusion, ...result.conclusion.details]}
              result={result}
            />
            <Warnings result={result} />
          </div>
        ))}
      </Card>
      <SideBySide several={several} labels={labels} />
      <Select
        label={t("One result in full")}
        value={chosen}
        onChange={setChosen}
        choices={numberedChoices(
          results.map((result, index) => `${labels[index]} · ${whereAndWhen(result)}`),
        )}
      />
      <ResultView key={chosen} result={results[Number(chosen)]!} />
    </>
  );
}

function Cases({ result }: { result: Result }) {
  if (isPorting(result)) return <PortingView porting={result} />;
  if (isTuning(result)) return <TuningView tuning={result} />;
  if (isGate(result)) return <GateView gate={result} />;
  return isRun(result) && <RunView run={result} />;
}

function Findings({ result }: { result: Result }) {
  return (
    <>
      <Cases result={result} />
      {isComparison(result) && <ComparisonView comparison={result} />}
      {isDivergence(result) && <DivergenceView divergence={result} />}
      {isInspection(result) && <InspectionView inspection={result} />}
      {result.profiles && <ProfileView profiles={result.profiles} />}
      {result.runtimes && <DoctorView runtimes={result.runtimes} />}
      {!!result.attached?.length && (
        <Card title={t("Devices")}>
          <Facts
            facts={result.attached.map(({ address, state, name }) => [
              address,
              `${name} (${state})`,
            ])}
          />
        </Card>
      )}
      {!!result.converters?.length && <ConvertersView converters={result.converters} />}
      {result.tensors?.map((tensor) => (
        <Card title={tensor.name || t("Tensor")}>
          <TensorView tensor={tensor} />
        </Card>
      ))}
      <About result={result} />
    </>
  );
}

export function ResultView({ result }: { result: Result }) {
  return (
    <ShownWarnings.Provider value={result.warnings}>
      <ConclusionView result={result}>
        {isGate(result) && <PairReasons gate={result} />}
      </ConclusionView>
      {result.failures.length > 0 && (
        <Callout tone="bad" title={t("Did not run: {0}", result.failures.length)}>
          <Notes notes={result.failures.map((text) => say(uncoded(text)))} />
        </Callout>
      )}
      <Guarded>
        {isSeveral(result) ? <SeveralView several={result} /> : <Findings result={result} />}
      </Guarded>
    </ShownWarnings.Provider>
  );
}

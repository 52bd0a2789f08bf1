import { type JSX, render } from "preact";
import { App } from "./app/App";
import { bridgeSettings, bridgeTransport } from "./app/bridge";
import { causeOf, Problems } from "./app/problems";
import { type AppSettings, httpTransport, type Transport } from "./app/transport";
import { ResultView } from "./report/ResultView";
import type { Result } from "./result";
import { nameFieldsForFlags } from "./say";
import "./style.css";
import { Frame, Header } from "./ui/Frame";

type Data = { result: Result } | { app: AppSettings };

function show(content: () => JSX.Element) {
  const root = document.getElementById("page")!;
  root.replaceChildren();
  render(<Frame content={content} />, root);
}

const showAlone = (content: () => JSX.Element) =>
  show(() => (
    <>
      <Header />
      <main>{content()}</main>
    </>
  ));

function showApp(settings: AppSettings, transport: Transport) {
  nameFieldsForFlags();
  show(() => <App settings={settings} transport={transport} />);
}

if (window.nngaugeBridge) {
  document.body.classList.add("in-app");
  bridgeSettings().then(
    (settings) => showApp(settings, bridgeTransport),
    (error) => showAlone(() => <Problems causes={[causeOf(error)]} />),
  );
} else {
  const data = JSON.parse(document.getElementById("data")?.textContent ?? "") as Data;

  if ("app" in data) showApp(data.app, httpTransport());
  else showAlone(() => <ResultView result={data.result} />);
}

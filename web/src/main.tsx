import { type JSX, render } from "preact";
import { App } from "./app/App";
import { bridgeSettings, bridgeTransport } from "./app/bridge";
import { messageOf } from "./app/hooks";
import { type AppSettings, httpTransport } from "./app/transport";
import { ResultView } from "./report/ResultView";
import type { Result } from "./result";
import "./style.css";
import { Frame, Header } from "./ui/Frame";
import { Callout } from "./ui/parts";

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

if (window.nngaugeBridge) {
  document.body.classList.add("in-app");
  bridgeSettings().then(
    (settings) => show(() => <App settings={settings} transport={bridgeTransport} />),
    (error) => showAlone(() => <Callout alert tone="bad" title={messageOf(error)} />),
  );
} else {
  const data = JSON.parse(document.getElementById("data")?.textContent ?? "") as Data;
  const transport = httpTransport();
  if ("app" in data) show(() => <App settings={data.app} transport={transport} />);
  else showAlone(() => <ResultView result={data.result} />);
}

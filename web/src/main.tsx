import { render } from "preact";
import { App, type AppSettings } from "./app/App";
import { httpTransport } from "./app/transport";
import { ResultView } from "./report/ResultView";
import type { Result } from "./result";
import "./style.css";
import { Frame, Header } from "./ui/Frame";

type Data = { result: Result } | { app: AppSettings };

const data = JSON.parse(document.getElementById("data")?.textContent ?? "") as Data;
const transport = httpTransport();

function content() {
  if ("app" in data) return <App settings={data.app} transport={transport} />;
  return (
    <>
      <Header />
      <main>
        <ResultView result={data.result} />
      </main>
    </>
  );
}

const root = document.getElementById("page")!;
root.replaceChildren();
render(<Frame content={content} />, root);

import type { ComponentChildren } from "preact";
import { useErrorBoundary } from "preact/hooks";
import { t } from "../words";
import { Callout } from "./parts";

/** Says so if its content cannot be drawn, where the page would otherwise stay blank. */
export function Guarded({ children }: { children: ComponentChildren }) {
  const [error] = useErrorBoundary((thrown) => reportError(thrown)) as [unknown, unknown];
  if (!error) return <>{children}</>;
  return (
    <Callout alert tone="bad" title={t("This cannot be drawn. The JSON report holds all of it.")}>
      <small>{error instanceof Error && error.message}</small>
    </Callout>
  );
}

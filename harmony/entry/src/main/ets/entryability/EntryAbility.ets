import { UIAbility, Want } from "@kit.AbilityKit";
import { window } from "@kit.ArkUI";
import { Bridge } from "../bridge/Bridge";

export default class EntryAbility extends UIAbility {
  onCreate(want: Want): void {
    // `nngauge --on hdc:ID` stops the app, and starts it with `--ps role agent`.
    Bridge.current = new Bridge(this.context, want.parameters?.role === "agent" ? "agent" : "page");
  }

  async onWindowStageCreate(stage: window.WindowStage): Promise<void> {
    await stage.loadContent("pages/Index");
    // An app is frozen when its screen goes off.
    await stage.getMainWindowSync().setWindowKeepScreenOn(true);
  }
}

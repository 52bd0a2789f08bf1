import { webview } from "@kit.ArkWeb";
import { Bridge } from "../bridge/Bridge";

@Entry
@Component
struct Index {
  private controller: webview.WebviewController = new webview.WebviewController();

  onBackPress(): boolean {
    if (Bridge.current.role === "agent" || !this.controller.accessBackward()) return false;
    this.controller.backward();
    return true;
  }

  build() {
    Stack() {
      if (Bridge.current.role === "agent") {
        Text($r("app.string.measuring_for_host")).padding(24)
      } else {
        Web({ src: $rawfile("page.html"), controller: this.controller })
          .domStorageAccess(true)
          .darkMode(WebDarkMode.Auto)
          .javaScriptProxy({
            object: Bridge.current,
            name: "nngaugeBridge",
            methodList: ["send"],
            controller: this.controller,
          })
      }
    }
    .width("100%")
    .height("100%")
  }
}

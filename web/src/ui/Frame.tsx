// The language and the theme, and the bar in which they are chosen.
import { type ComponentChildren, createContext } from "preact";
import { useContext, useState } from "preact/hooks";
import { readStored, store } from "../stored";
import { type Language, setLanguage, t } from "../words";

interface Choices {
  language: Language;
  dark: boolean;
}

export const Preferences = createContext<Choices & { choose: (change: Partial<Choices>) => void }>({
  language: "en",
  dark: false,
  choose: () => undefined,
});

/** What the user chose before, or else the browser's settings. */
function firstChoices(): Choices {
  const [language, dark] = [readStored("language"), readStored("dark")];
  const usual = navigator.language.startsWith("zh") ? "zh" : "en";
  return {
    language: language === "en" || language === "zh" ? language : usual,
    dark: typeof dark === "boolean" ? dark : matchMedia("(prefers-color-scheme: dark)").matches,
  };
}

export function Frame({ content }: { content: () => ComponentChildren }) {
  const [choices, setChoices] = useState(firstChoices);
  // Before the content is drawn, since charts read their colours from the style sheet.
  setLanguage(choices.language);
  document.documentElement.dataset.theme = choices.dark ? "dark" : "light";
  const choose = (change: Partial<Choices>) => {
    for (const [key, value] of Object.entries(change)) store(key, value);
    setChoices({ ...choices, ...change });
  };
  return <Preferences.Provider value={{ ...choices, choose }}>{content()}</Preferences.Provider>;
}

export function Header({ children }: { children?: ComponentChildren }) {
  const { language, dark, choose } = useContext(Preferences);
  return (
    <header>
      <span class="brand">
        <svg viewBox="0 0 24 24" aria-hidden="true">
          <path d="M4 18a9.5 9.5 0 1 1 16 0M12 13l5-5" />
          <circle cx="12" cy="13" r="1.4" />
        </svg>
        nngauge
      </span>
      <span class="switches">
        <button
          class="quiet"
          lang={language === "en" ? "zh-CN" : "en"}
          onClick={() => choose({ language: language === "en" ? "zh" : "en" })}
        >
          {language === "en" ? "中文" : "English"}
        </button>
        <button class="quiet" onClick={() => choose({ dark: !dark })}>
          {t(dark ? "Light" : "Dark")}
        </button>
      </span>
      {children}
    </header>
  );
}

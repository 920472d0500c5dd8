/** The frame round every view: the menus, the preferences and the footer. */
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { licenceNotices } from "./engine/packed";
import logo from "./logo.svg";
import { change, fields, linkDamaged, linkTo, ViewName, visit } from "./state/address";
import { useLanguage, useSay, useTheme } from "./state/preferences";
import { useStore } from "./state/store";
import { Button, CopyButton, Row } from "./ui/controls";
import { Icon } from "./ui/icons";
import { Notice } from "./ui/layout";
import { findView, SECTIONS, type Section, type View } from "./views";

function ViewLink(props: { to: View; current: boolean; children: ComponentChildren }) {
  const onClick = (event: MouseEvent) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    visit(props.to.name);
  };
  return (
    <a href={`#view=${props.to.name}`} aria-current={props.current} onClick={onClick}>
      {props.children}
    </a>
  );
}

function Header({ section, view }: { section: Section; view: View }) {
  const say = useSay();
  const dark = useTheme() === "dark";
  return (
    <header class="top">
      <div class="bounds">
        <span class="brand">
          <img src={logo} alt="" />
          Jocus
        </span>
        <nav aria-label={say("Sections", "Разделы")}>
          {SECTIONS.map((each) => (
            <ViewLink key={each.icon} to={each.views[0]} current={each === section}>
              <Icon name={each.icon} />
              {say(...each.menu)}
            </ViewLink>
          ))}
        </nav>
        <Row>
          <Button
            look="quiet"
            label={say("Русский", "English")}
            onClick={() => change({ lang: say("ru", "en") })}
          />
          <Button
            look="bare"
            icon={dark ? "sun" : "moon"}
            label={dark ? say("Light theme", "Светлая тема") : say("Dark theme", "Тёмная тема")}
            onClick={() => change({ theme: dark ? "light" : "dark" })}
          />
          <CopyButton
            look="bare"
            icon="link"
            label={say("Copy a link to this view", "Скопировать ссылку на этот экран")}
            text={() => linkTo(view.name)}
          />
        </Row>
      </div>
    </header>
  );
}

function Intro({ section, view }: { section: Section; view: View }) {
  const say = useSay();
  return (
    <div class="intro">
      <nav aria-label={say(...section.menu)}>
        {section.views.map((each) => (
          <ViewLink key={each.name} to={each} current={each === view}>
            {say(...each.menu)}
          </ViewLink>
        ))}
      </nav>
      <div>
        <h1>{say(...view.heading)}</h1>
        <p>{say(...view.lead)}</p>
      </div>
    </div>
  );
}

function Footer() {
  const say = useSay();
  const [notices, setNotices] = useState("");
  return (
    <footer class="bounds aside">
      {say(
        "Everything is computed on this device. Nothing that you type leaves it.",
        "Всё считается на этом устройстве. Введённое никуда не отправляется.",
      )}
      <details onToggle={() => void licenceNotices().then(setNotices)}>
        <summary>{say("Licences", "Лицензии")}</summary>
        <pre lang="en">{notices}</pre>
      </details>
    </footer>
  );
}

export function App({ supported }: { supported: boolean }) {
  const say = useSay();
  const lang = useLanguage();
  const theme = useTheme();
  const place = findView(useStore(fields, (all) => all.get("view")));
  const damaged = useStore(linkDamaged, Boolean);
  const { name, heading, component: Body } = place.view;

  useLayoutEffect(() => {
    document.documentElement.lang = lang;
    document.documentElement.dataset.theme = theme;
    document.title = `${say(...heading)} · Jocus`;
  });

  return (
    <ViewName.Provider value={name}>
      <Header {...place} />
      <main class="bounds stack">
        <Intro {...place} />
        {damaged && (
          <Notice kind="warning">
            {say(
              "This link is damaged, perhaps cut short, so the page shows its own example.",
              "Ссылка повреждена или обрезана, поэтому открыт пример.",
            )}
          </Notice>
        )}
        {supported ? (
          <Body />
        ) : (
          <Notice kind="error">
            {say(
              "This browser is too old. Use Chrome 105, Firefox 121, Safari 16.4 or later.",
              "Этот браузер устарел. Нужен Chrome 105, Firefox 121, Safari 16.4 или новее.",
            )}
          </Notice>
        )}
      </main>
      <Footer />
    </ViewName.Provider>
  );
}

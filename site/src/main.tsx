import "./styles/theme.css";
import "./styles/base.css";
import { render } from "preact";
import { App } from "./app/App.tsx";
import { IS_STANDALONE } from "./hosting.ts";
import { keepOfflineCopy } from "./offline/register.ts";
import { followLinks } from "./session/session.ts";

followLinks();
const root = document.getElementById("app");
if (root) render(<App />, root);
if (!IS_STANDALONE) keepOfflineCopy();

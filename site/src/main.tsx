import "./styles/theme.css";
import "./styles/base.css";
import { render } from "preact";
import { App } from "./app/App.tsx";
import { followLinks } from "./session/session.ts";

followLinks();
const root = document.getElementById("app");
if (root) render(<App />, root);

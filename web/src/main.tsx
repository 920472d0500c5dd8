import { render } from "preact";
import { App } from "./app";
import { prepare } from "./engine/pool";
import { followAddress } from "./state/address";

const root = document.getElementById("app") as HTMLElement;

followAddress();
prepare().then(
  () => render(<App supported />, root),
  () => render(<App supported={false} />, root),
);

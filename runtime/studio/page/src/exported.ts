// The entry of an exported page.
import { readBoot } from "./boot";
import { listing } from "./listing";
import { Page } from "./page";
import { workerConnection } from "./wasm";

const boot = readBoot("page");
const page = new Page(workerConnection(boot.worker, boot.wasm));
void page.open(boot.source);
page.rulesPane.append(listing(boot.rules));

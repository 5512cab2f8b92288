// The studio's server. The page's own address holds the token, so every path here is relative.
import { decode, encode, Connection, lost, type Bytes, type Transport } from "./connection";
import type { FileRequests } from "./protocol";

async function post(path: string, body: Bytes, signal?: AbortSignal): Promise<Bytes> {
  let response: Response;
  let bytes: Bytes;
  try {
    response = await fetch(path, { method: "POST", body, signal });
    bytes = new Uint8Array(await response.arrayBuffer());
  } catch {
    throw lost("the studio does not answer", "run `gridrule studio` again, and open the address that it prints");
  }
  if (!response.ok) throw lost(`the studio refused: ${new TextDecoder().decode(bytes) || response.statusText}`);
  return bytes;
}

function connect(): Transport {
  const path = `lane/${crypto.randomUUID()}`;
  const stopped = new AbortController();
  const stop = () => {
    stopped.abort();
    // If the server has gone, so has the connection.
    fetch(path, { method: "DELETE", keepalive: true }).catch(() => undefined);
  };
  return { exchange: (message) => post(path, message, stopped.signal), stop };
}

/** A process of its own on the server, which ends with the page. */
export function serverConnection(): Connection {
  const connection = new Connection(connect);
  addEventListener("pagehide", (event) => {
    if (!event.persisted) connection.stop();
  });
  return connection;
}

/** Rejects with Refused. */
export async function askAboutFile<Name extends keyof FileRequests>(
  name: Name,
  request: FileRequests[Name]["request"],
): Promise<FileRequests[Name]["reply"]> {
  return decode<FileRequests[Name]["reply"]>(await post("file", encode(name, request))).reply;
}

// The program that an exported page carries, run in a Web Worker.
import { Connection, lost, type Bytes, type Transport } from "./connection";

async function unpack(base64: string): Promise<Bytes> {
  const text = atob(base64);
  const packed = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) packed[index] = text.charCodeAt(index);
  const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

function connect(script: string, program: Promise<Bytes>): Transport {
  const worker = new Worker(script);
  const started = program.then((bytes) => worker.postMessage(bytes));
  const exchange = async (message: Bytes) => {
    await started;
    return new Promise<Bytes>((resolve, reject) => {
      const fail = (cause: string) => reject(lost(`the engine stopped: ${cause}`));
      worker.onerror = (event) => fail(event.message);
      worker.onmessage = ({ data }: MessageEvent<Bytes | string>) =>
        typeof data === "string" ? fail(data) : resolve(data);
      worker.postMessage(message, [message.buffer]);
    });
  };
  return { exchange, stop: () => worker.terminate() };
}

export function workerConnection(workerText: string, packedProgram: string): Connection {
  const script = URL.createObjectURL(new Blob([workerText], { type: "text/javascript" }));
  const program = unpack(packedProgram);
  return new Connection(() => connect(script, program));
}

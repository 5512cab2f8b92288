// The Web Worker of an exported page. Its first message is the WebAssembly program, and the rest are requests.
import type { Bytes } from "./connection";
import type { Wasm } from "./protocol";

declare function createGridrule(options: { wasmBinary: Uint8Array }): Promise<Wasm>;

async function answer(program: Promise<Wasm>, request: Bytes): Promise<void> {
  try {
    const wasm = await program;
    const place = wasm._request_buffer(request.length) >>> 0;
    wasm.HEAPU8.set(request, place);
    const start = wasm._answer() >>> 0;
    const reply = wasm.HEAPU8.slice(start, start + wasm._reply_size());
    postMessage(reply, { transfer: [reply.buffer] });
  } catch (error) {
    postMessage(String(error));
  }
}

let program: Promise<Wasm> | undefined;
addEventListener("message", ({ data }: MessageEvent<Bytes>) => {
  if (program) void answer(program, data);
  else program = createGridrule({ wasmBinary: data });
});

// The page's arithmetic, without a browser.
import assert from "node:assert/strict";
import { test } from "node:test";
import { mostRows, Samples } from "../../runtime/studio/page/src/panels/samples";
import { Pace } from "../../runtime/studio/page/src/run/pace";
import { Camera } from "../../runtime/studio/page/src/world_view/camera";
import { contains } from "../../runtime/studio/page/src/world_view/projection";

type Kind = ConstructorParameters<typeof Camera>[0];
const geometry = { shapes: [], lineWidth: 0, ringWidth: 0, leastFigurePixels: 0, leastStrokePixels: 0 };
const square: Kind = { shape: "square", open: false, wrap: [false, false], labelled: false, geometry };
const grid = { left: 0, top: 0, width: 13, height: 8 };

function cameraOn(kind: Kind, bounds = grid): Camera {
  const camera = new Camera(kind, bounds);
  camera.resize(901, 603, 1.5);
  return camera;
}

test("each cell of a fitted world is in view, and is found where it is drawn", () => {
  const hex: Kind = { ...square, shape: "hex" };
  const far = { ...grid, left: -(2 ** 40), top: 2 ** 40 };
  const cameras = [square, hex, { ...hex, wrap: [true, true] } satisfies Kind].map((kind) => cameraOn(kind));
  for (const camera of [...cameras, cameraOn({ ...square, open: true }, far), cameraOn({ ...hex, open: true }, far)]) {
    for (let index = 0; index < grid.width * grid.height; index++) {
      const { left, top, width } = camera.bounds;
      const cell = { x: left + (index % width), y: top + Math.floor(index / width) };
      const { x, y } = camera.toCanvas(camera.projection.centre(cell));
      assert(contains({ left: 0, top: 0, width: 901, height: 603 }, { x, y }));
      assert(contains(camera.view(), cell));
      assert.deepEqual(camera.cellAt({ x: x + 0.3 * camera.size, y: y - 0.3 * camera.size }), cell);
      const way = camera.projection.slanted({ x: 0.2, y: -0.25 });
      const pointer = camera.pointerAt({ x: x + way.x * camera.size, y: y + way.y * camera.size });
      assert.deepEqual(
        pointer?.slice(0, 4).map((part) => part.toFixed(2)),
        [cell.x, cell.y, 0.7, 0.25].map((part) => part.toFixed(2)),
      );
    }
  }
});

test("zooming keeps the cell under the pointer, from blocks down to cells", () => {
  const camera = cameraOn(square, { ...grid, width: 4096, height: 4096 });
  assert(camera.view().block > 1);
  const pointer = { x: 300.4, y: 200.4 };
  const cell = camera.cellAt(pointer);
  for (let notch = 0; notch < 12; notch++) camera.zoomBy(1.5, pointer);
  assert.equal(camera.view().block, 1);
  assert.deepEqual(camera.cellAt(pointer), cell);
});

test("an open world's view holds still until the pattern leaves it", () => {
  const camera = cameraOn({ ...square, open: true });
  const before = camera.view();
  camera.bounds = { ...grid, left: 3 };
  camera.follow();
  assert.deepEqual(camera.view(), before);
  camera.bounds = { ...grid, width: 1e12 };
  camera.follow();
  assert(contains(camera.view(), { x: 0, y: 0 }) && contains(camera.view(), { x: 1e12 - 1, y: 7 }));
});

test("the chart keeps the whole of a long run in bounded memory, and goes back with it", () => {
  const samples = new Samples();
  for (let step = 0; step <= 100_000; step++) samples.add([step, 2 * step]);
  const steps = samples.steps();
  assert(steps.length <= mostRows && steps.length >= mostRows / 3);
  assert.deepEqual([steps[0], steps.at(-1)], [0, 100_000]);
  assert(steps.slice(1).every((step, index) => step - (steps[index] ?? 0) < 400));
  samples.add([50_000, 7]);
  assert.deepEqual([samples.steps().at(-1), samples.series(0).at(-1)], [50_000, 7]);
});

test("sixty steps a second is one in each frame, though the frames jitter", () => {
  const pace = new Pace();
  pace.speed = 60;
  for (let frame = 0; frame < 600; frame++) assert.equal(pace.takeStepsDue((frame * 1000) / 60 + (frame % 3) * 3), 1);
});

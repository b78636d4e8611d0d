// What NiceGUI's scene lacks: lamps, matt paint, drawing only on demand, and the keyboard.
async (id, modelName) => {
  const { THREE } = await import("nicegui-scene");
  const view = getElement(id);
  const { render, setSize } = view.renderer;

  // Its own light is nearly even, which hides sockets and engraving. One lamp is low, and one is for the underside.
  // Together they cast scene.py's LIGHT_ON_TOP on a level face.
  view.scene.children.find((child) => child.isAmbientLight).intensity = 0.42 * Math.PI;
  for (const place of [[-0.68, -0.18, 0.71], [0.3, 0.1, -0.95]]) {
    const lamp = new THREE.DirectionalLight(0xffffff, 1.4 * Math.PI);
    lamp.position.set(...place);
    view.scene.add(lamp);
  }

  // Matt paint has no gleam to change its colour, and without a GPU it is much quicker to draw than glTF's own.
  const paints = new Map();
  const prepared = new WeakSet();
  const prepare = (model) => {
    prepared.add(model);
    model.traverse((object) => {
      if (!object.isMesh) return;
      const { name, color } = object.material;
      if (!paints.has(name)) paints.set(name, new THREE.MeshLambertMaterial({ color, flatShading: true }));
      object.material = paints.get(name);
    });
    model.addEventListener("removed", () => model.traverse((object) => object.geometry?.dispose()));
  };

  // It redraws all the time, which drains a battery and takes a whole core where there is no GPU.
  // This skips each frame that would look like the last.
  let drawn;
  view.renderer.setSize = (...size) => {
    drawn = undefined;
    setSize.apply(view.renderer, size);
  };
  view.renderer.render = (scene, camera) => {
    // The old model is deleted only once the server has heard that the new one is here.
    const models = scene.children.filter((child) => child.name === modelName);
    for (const model of models) model.visible = model === models.at(-1);
    models.filter((model) => !prepared.has(model)).forEach(prepare);
    const pose = [...camera.position.toArray(), ...camera.quaternion.toArray()].map((number) => number.toFixed(4));
    const state = `${pose} ${scene.children.filter((child) => child.visible).map((child) => child.id)}`;
    if (state !== drawn) render.call(view.renderer, scene, camera);
    drawn = state;
  };

  const TURN = Math.PI / 12;
  const MOVES = {
    ArrowLeft: [TURN, 0, 1],
    ArrowRight: [-TURN, 0, 1],
    ArrowUp: [0, TURN, 1],
    ArrowDown: [0, -TURN, 1],
    "+": [0, 0, 0.8],
    "=": [0, 0, 0.8],
    "-": [0, 0, 1.25],
  };
  view.$el.onkeydown = (event) => {
    if (!MOVES[event.key] || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    const [round, down, further] = MOVES[event.key];
    const { camera, controls } = view;
    const arm = camera.position.clone().sub(controls.target);
    const fromAbove = arm.angleTo(camera.up);
    const tilt = Math.min(Math.max(fromAbove + down, 0.01), Math.PI - 0.01) - fromAbove;
    arm.applyAxisAngle(camera.up.clone().cross(arm).normalize(), tilt).applyAxisAngle(camera.up, round);
    camera.position.copy(controls.target).addScaledVector(arm, further);
  };
}

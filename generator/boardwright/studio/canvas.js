// What NiceGUI's scene lacks: drawing only on demand, and the keyboard.
(id, modelName) => {
  const view = getElement(id);
  const { render, setSize } = view.renderer;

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

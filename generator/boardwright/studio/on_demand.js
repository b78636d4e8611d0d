// NiceGUI redraws a scene all the time, which drains a battery and takes a whole core where there is no GPU.
// This skips each frame that would look like the last.
(id) => {
  const renderer = getElement(id).renderer;
  const { render, setSize } = renderer;
  let drawn;
  renderer.setSize = (...size) => {
    drawn = undefined;
    setSize.apply(renderer, size);
  };
  renderer.render = (scene, camera) => {
    const pose = [...camera.position.toArray(), ...camera.quaternion.toArray()].map((number) => number.toFixed(4));
    const state = `${pose} ${scene.children.map((child) => child.id)}`;
    if (state !== drawn) render.call(renderer, scene, camera);
    drawn = state;
  };
}

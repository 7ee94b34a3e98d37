import { initialize } from "../../../widgets/static/recover.js";

function render({ model }) {
  const usual = document.title;
  const draw = () => {
    document.title = [model.get("news"), usual].filter(Boolean).join(" · ");
  };
  model.on("change:news", draw);
  draw();
  return () => {
    document.title = usual;
  };
}

export default { initialize, render };

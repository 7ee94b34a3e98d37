// anywidget gives a widget two seconds to load, and past that drops every message from its kernel.
// Branchline's own servers lift the limit. Anywhere else, a late widget takes its messages back here.
export function initialize({ model }) {
  // Not awaited: until this returns, a widget that is in time holds its messages too.
  model.widget_manager.get_model(model.get("_comm_id")).then((widget) =>
    widget._handle_comm_msg({ content: { data: {} } }).catch(() => {
      const plainWidget = Object.getPrototypeOf(Object.getPrototypeOf(widget));
      widget.comm.on_msg(plainWidget._handle_comm_msg.bind(widget));
      widget.comm.send({ method: "request_state" });
    }),
  );
}

// Jupyter's own widget classes, with a web worker in place of a kernel.
import * as base from "@jupyter-widgets/base";
import { ManagerBase } from "@jupyter-widgets/base-manager";
import * as controls from "@jupyter-widgets/controls";
import { Widget } from "@lumino/widgets";
import makeAnywidget from "anywidget";
import "@lumino/widgets/style/index.css";
import "@jupyter-widgets/controls/css/widgets.css";

const MODULES = {
  "@jupyter-widgets/base": base,
  "@jupyter-widgets/controls": controls,
  anywidget: makeAnywidget(base),
};
const IDLE = { content: { execution_state: "idle" } };

export class WorkerWidgetManager extends ManagerBase {
  #comms = new Map();
  #handled = Promise.resolve();
  #send;

  // `send(comm id, data, buffers, done)` returns the message's id.
  constructor(send) {
    super();
    this.#send = send;
  }

  async loadClass(name, module) {
    return MODULES[module][name];
  }

  async show(id, element) {
    await this.#handled;
    Widget.attach((await this.create_view(await this.get_model(id))).luminoWidget, element);
  }

  receive({ kind, comm: id, text, buffers, parent }) {
    const { data, metadata } = JSON.parse(text);
    const message = {
      content: { comm_id: id, data },
      metadata,
      parent_header: { msg_id: parent },
      buffers: buffers.map(({ buffer }) => new DataView(buffer)),
    };
    if (kind === "comm_open") return this.#open(id, message);
    // One at a time, as from a kernel: a widget must have its state before a later message puts it on show.
    const comm = this.#comms.get(id);
    if (kind === "comm_close") this.#comms.delete(id);
    this.#handled = this.#handled
      .then(() => comm?.model.then(() => comm[kind](message)))
      .catch(console.error);
  }

  #open(id, message) {
    const comm = {
      comm_id: id,
      // A widget sends no more changes until it hears that the last has been dealt with.
      send: (data, callbacks, _metadata, buffers) =>
        this.#send(id, data, buffers ?? [], () => callbacks?.iopub?.status?.(IDLE)),
      close() {},
      on_msg(listener) {
        comm.comm_msg = listener;
      },
      on_close(listener) {
        comm.comm_close = listener;
      },
    };
    this.#comms.set(id, comm);
    comm.model = this.handle_comm_open(comm, message);
  }
}

"""Open the dashboard."""

import argparse


def arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--port", type=int, help="default: the first free one from 8866")
    parser.add_argument(
        "--host",
        default="127.0.0.1",
        help="0.0.0.0 lets phones on your network in (default: this machine only)",
    )
    parser.add_argument("--no-browser", action="store_true", help="only print the link")


def run(args: argparse.Namespace) -> None:
    from nbapp.serving.server import serve

    serve(args.host, args.port, not args.no_browser)

"""Open the dashboard."""

import argparse

from nbapp.cli.shared import house_rule_argument


def arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--port", type=int, help="default: a class's last one, or the first free from 8866")
    parser.add_argument(
        "--host",
        help="0.0.0.0 lets phones on your network in (default: this machine only, except with --class)",
    )
    parser.add_argument("--no-browser", action="store_true", help="only print the link")
    parser.add_argument(
        "--class",
        action="store_true",
        dest="for_class",
        help="let pupils on your network in, with a separate link for the teacher",
    )
    parser.add_argument(
        "--visitors",
        type=int,
        default=34,
        metavar="N",
        help="the most tabs at once, besides the teacher's (default: 34)",
    )
    parser.add_argument(
        "--new-links", action="store_true", help="replace the links; the old ones stop working"
    )
    house_rule_argument(parser)


def run(args: argparse.Namespace) -> None:
    from nbapp.serving.server import serve
    from nbapp.session.house_rules import offer_house_rules

    offer_house_rules(args.house_rules)
    host = args.host or ("0.0.0.0" if args.for_class else "127.0.0.1")
    serve(host, args.port, not args.no_browser, args.for_class, args.visitors, args.new_links)

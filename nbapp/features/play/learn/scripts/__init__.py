"""The guided games, in the order that suits a newcomer. Each states all the rules that it needs."""

from nbapp.features.play.learn.scripts import base_game, bucket_list, random_tickets, solo

SCRIPTS = {module.SCRIPT.name: module.SCRIPT for module in (base_game, random_tickets, solo, bucket_list)}

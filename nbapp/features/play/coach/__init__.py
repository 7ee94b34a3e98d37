"""The Coach tab: the questions that fit the moment, and a module for each one's answer."""

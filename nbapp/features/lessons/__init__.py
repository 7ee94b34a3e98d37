"""The Lessons tab: steps that are judged, on the page, in a notebook and on paper."""

"""A class challenge: one deal, played once by every pupil, and followed by the teacher."""

"""A teacher's own lessons: the file, the questions that it makes, and the editor."""

"""The dashboard on a class server: a Class tab for the pupil, and another for the teacher."""

"""Starting Voila and JupyterLab safely."""
